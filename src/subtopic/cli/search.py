"""`subtopic search`."""

from dataclasses import asdict, replace
from typing import Annotated, Any

import typer

import subtopic.sources as sources
from subtopic.cli.input import Reading
from subtopic.cli.messages import tell
from subtopic.cli.options import Clustering, field_names
from subtopic.cli.output import Output
from subtopic.sources.base import check_search
from subtopic.sources.kinds import LOCAL, SETTINGS, find_kind


def search(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="What to search: see above.")],
    query: Annotated[str, typer.Argument(metavar="QUERY", help='Words that a hit must have, and "phrases in quotes".')],
    *,
    limit: Annotated[int, typer.Option("--limit", metavar="N", help="The most hits to fetch.")] = sources.DEFAULT_LIMIT,
    clustering: Clustering,
    highlights: Annotated[bool, typer.Option("--highlights", help=SETTINGS["highlights"].meaning)] = False,
    syntax: Annotated[bool, typer.Option("--syntax", help=SETTINGS["syntax"].meaning)] = False,
    contact: Annotated[str | None, typer.Option("--contact", metavar="TEXT", help=SETTINGS["contact"].meaning)] = None,
    credentials: Annotated[
        str | None, typer.Option("--credentials", metavar="PREFIX", help=SETTINGS["credentials"].meaning)
    ] = None,
    timeout: Annotated[float | None, typer.Option("--timeout", metavar="S", help=SETTINGS["timeout"].meaning)] = None,
    reading: Reading,
    output: Output,
) -> None:
    """Search, and group the hits into labelled topics.

    \b
    SOURCE is one of:
      a file or folder           anything that `subtopic cluster` reads
      pubmed, openalex, arxiv    papers
      wikipedia                  in the language of --language
      opensearch:URL             such as opensearch:http://localhost:9200/INDEX
      elasticsearch:URL
      solr:URL                   such as solr:http://localhost:8983/solr/CORE
      searxng:URL                the web, through your own SearXNG
    """
    check_search(query, limit)
    clustering.options()
    kind, place = find_kind(source)
    output.check(*[place] * (kind is LOCAL), *clustering.files())
    flags = {"highlights": highlights or None, "syntax": syntax or None, "timeout": timeout}
    given = flags | {"contact": contact, "credentials": credentials} | asdict(reading)
    settings: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    if "fields" in kind.settings and clustering.fields is not None:
        settings["fields"] = field_names(clustering.fields)
        clustering = replace(clustering, fields=None)  # The source says what became of them.
    if clustering.vectors is not None:
        settings["vectors"] = clustering.vectors  # An engine may have to be asked for them.
    if clustering.language and clustering.language != "auto":
        from subtopic.engine.text.languages import find_language

        code = find_language(clustering.language).code
        # A wiki's URL settles its language.
        if "language" in kind.settings and (kind.example_url or not place):
            settings["language"] = code
    hits = sources.search(sources.open_source(source, settings), query, limit=limit)
    if not hits:
        tell("the search found nothing")
    output.check_column(hits)
    result = clustering.run(hits)
    output.write(result, with_documents=True)
    clustering.advise(result)
