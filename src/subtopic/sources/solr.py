"""A core or collection of Solr."""

import re
from typing import Any

from subtopic.base.documents import Documents
from subtopic.readers.replies import solr
from subtopic.readers.replies.page import Page
from subtopic.sources.base import SourceError
from subtopic.sources.index import PASSAGE_LENGTH, PASSAGES, Index
from subtopic.sources.query import joined, no_operator, parts
from subtopic.sources.retries import Asker
from subtopic.sources.service import Window

_SPECIAL = re.compile(r'[-+&|!(){}\[\]^"~*?:\\/]')
_NO_DEFAULT_FIELD = "Neither qf"  # "... nor df are present", which comes with 400 or 500 by version.


class Solr(Index):
    name = "Solr"
    prefix = "SOLR"
    identity = ("id",)
    _has_default_field = True  # Until Solr says otherwise.

    def as_text(self, query: str) -> str:
        return joined([_SPECIAL.sub(r"\\\g<0>", no_operator(part)) for part in parts(query)])

    def page(self, asker: Asker, query: str, window: Window) -> Page:
        query = query.replace("${", "$\\{")  # Even in Solr's syntax, `${name}` mustn't read the server's parameters.
        form: dict[str, Any] = {"q": query, "defType": "edismax", "q.op": "AND", "mm.autoRelax": "true"}
        form |= {"lowercaseOperators": "false"} | ({} if self.syntax else {"uf": "-*"})
        if self.highlights:
            form |= {"hl": "true", "hl.fl": ",".join(self.fields) or "*"}
            form |= {"hl.snippets": PASSAGES, "hl.fragsize": PASSAGE_LENGTH}
        if self.fields:
            return self._select(asker, form | {"qf": " ".join(self.weighted_fields)}, window)
        if self._has_default_field:
            try:
                if (page := self._select(asker, form, window)).total:
                    return page
            except SourceError as error:
                if _NO_DEFAULT_FIELD not in str(error):
                    raise
                self._has_default_field = False
        # As Solr comes, its default field is empty or unset. So the fields that hold the documents' text are tried.
        fields = self.text_fields(asker)
        return self._select(asker, form | {"qf": " ".join(fields)}, window) if fields else Page(Documents([]), 0)

    def any_documents(self, asker: Asker, window: Window) -> Documents:
        return self._select(asker, {"q": "*:*", "defType": "lucene"}, window).documents

    def _select(self, asker: Asker, form: dict[str, Any], window: Window) -> Page:
        form = form | {"start": window.start, "rows": window.size, "wt": "json"}
        return asker.ask(self.endpoint("select"), self.parser(solr.parse, window), data=form)
