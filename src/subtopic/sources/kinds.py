"""The built-in sources, and the settings that each takes."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from subtopic.base.errors import SubtopicError, unknown
from subtopic.base.options import Option

SETTINGS = {
    "fields": Option("array", (), "The fields to search and to cluster. Unset, they are found."),
    "vectors": Option("string", "", "The field that holds each hit's embedding, to cluster by."),
    "highlights": Option("boolean", False, "Cluster the passages that match instead of whole texts."),
    "syntax": Option("boolean", False, "Read the query in the service's own query language instead of as text."),
    "language": Option("string", "", "The language to search in, such as de."),
    "sheet": Option("string", "", "A workbook's sheet. Unset, the one with the most text."),
    "header": Option("boolean", None, "Whether a table's first row names its columns. Unset, it is found."),
    "header_row": Option("integer", None, "The row that names a table's columns, counted from 1.", 1, 1_000_000),
    "encoding": Option("string", "", "A text file's encoding. Unset, it is detected."),
    "contact": Option("string", "", "Your e-mail address or site, for the service. Unset, $SUBTOPIC_CONTACT."),
    "credentials": Option("string", "", "The prefix of the environment variables that hold the credentials."),
    "timeout": Option(
        "number", None, "Seconds that a whole search may take. Unset, 30, or more for many hits.", 0.1, 3600
    ),
}


@dataclass(frozen=True)
class Kind:
    """A kind of source. `module` has its class, which is called `name`."""

    module: str
    name: str
    settings: tuple[str, ...]
    example_url: str = ""  # Given where there is no public service to fall back on.

    def checked(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Every setting's value. A value may also be written as on a command line."""
        if not isinstance(given, Mapping):
            raise SubtopicError(f"a source's settings must be a mapping, not {type(given).__name__}")
        values = {name: SETTINGS[name].default for name in self.settings}
        for name, value in given.items():
            if name not in values:
                if name in SETTINGS:
                    raise SubtopicError(f"this source has no setting {name!r}; it takes {', '.join(values)}")
                raise unknown("source setting", name, values)
            option = SETTINGS[name]
            values[name] = option.checked(name, option.parsed(value) if isinstance(value, str) else value)
        return values


_INDEX = ("fields", "vectors", "highlights", "syntax", "credentials", "timeout")
LOCAL = Kind("local", "LocalFile", ("fields", "vectors", "sheet", "header", "header_row", "encoding"))
SERVICES = {
    "pubmed": Kind("pubmed", "PubMed", ("syntax", "contact", "timeout")),
    "wikipedia": Kind("wikipedia", "Wikipedia", ("language", "syntax", "contact", "timeout")),
    "openalex": Kind("openalex", "OpenAlex", ("syntax", "contact", "timeout")),
    "arxiv": Kind("arxiv", "Arxiv", ("syntax", "contact", "timeout")),
    "opensearch": Kind("elasticsearch", "OpenSearch", _INDEX, "http://localhost:9200/INDEX"),
    "elasticsearch": Kind("elasticsearch", "Elasticsearch", _INDEX, "http://localhost:9200/INDEX"),
    "solr": Kind("solr", "Solr", _INDEX, "http://localhost:8983/solr/CORE"),
    "searxng": Kind("searxng", "Searxng", ("language", "syntax", "credentials", "timeout"), "http://localhost:8888"),
}


def find_kind(spec: object) -> tuple[Kind, str]:
    """The kind of source that a user named, and its path or URL."""
    if isinstance(spec, os.PathLike):
        return LOCAL, os.fspath(spec)
    if not isinstance(spec, str):
        raise SubtopicError(f"a source must be a name, a path or an object with search(), not {type(spec).__name__}")
    name, colon, url = spec.partition(":")
    if kind := SERVICES.get(name.lower()):
        if kind.example_url and not url:
            raise SubtopicError(f"{name.lower()} needs a URL, as in {name.lower()}:{kind.example_url}")
        return kind, url
    if os.path.exists(spec):  # noqa: PTH110 (Path.exists raises on a name that is too long.)
        return LOCAL, spec
    # What follows the colon may hold a password, so it is never repeated.
    if url.startswith("//"):
        raise SubtopicError(
            "a URL needs its kind before it: opensearch:URL, elasticsearch:URL, solr:URL or searxng:URL"
        )
    if (colon and (len(name) > 1 or "@" in url)) or spec.isalpha():
        raise unknown("source or file", name, SERVICES)
    raise SubtopicError(f"there is no file or folder {spec!r:.200}")
