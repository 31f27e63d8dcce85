"""A core or collection of Solr."""

import re
from typing import Any

from subtopic.base.layout import find_layout
from subtopic.readers.replies import solr
from subtopic.readers.replies.page import Page
from subtopic.sources.index import PASSAGE_LENGTH, PASSAGES, Index
from subtopic.sources.query import joined, no_operator, parts
from subtopic.sources.retries import Asker
from subtopic.sources.service import Window

_SPECIAL = re.compile(r'[-+&|!(){}\[\]^"~*?:\\/]')
_SAMPLE = Window(1, 0, 20)


class Solr(Index):
    name = "Solr"
    prefix = "SOLR"
    identity = ("id",)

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
        page = self._select(asker, form, window)
        if page.total:
            return page
        # As Solr comes, its default field is empty. So the fields that hold the documents' text are tried too.
        sample = self._select(asker, {"q": "*:*", "defType": "lucene"}, _SAMPLE).documents
        return self._select(asker, form | {"qf": " ".join(find_layout(sample).fields)}, window) if sample else page

    def _select(self, asker: Asker, form: dict[str, Any], window: Window) -> Page:
        form = form | {"start": window.start, "rows": window.size, "wt": "json"}
        return asker.ask(self.endpoint("select"), self.parser(solr.parse, window), data=form)
