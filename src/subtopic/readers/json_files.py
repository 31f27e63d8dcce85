"""JSON and JSON Lines files: lists of documents, data frames' dumps, and saved replies."""

from dataclasses import replace
from itertools import chain, islice
from typing import Any

from subtopic.base.documents import Documents, as_records
from subtopic.base.errors import SubtopicError
from subtopic.base.layout import is_usual_name
from subtopic.base.limits import MAX_DOCUMENTS
from subtopic.readers.decoding import Content
from subtopic.readers.json_shapes import by_column, by_id, lists_in
from subtopic.readers.json_text import parse_json
from subtopic.readers.replies import elasticsearch, openalex, pubmed, searxng, solr, wikipedia
from subtopic.readers.replies.page import reported
from subtopic.readers.table import read_table

LINES_EXTENSIONS = (".jsonl", ".ndjson")


def read_json(content: Content) -> Documents:
    name = content.name
    lines = (line for _, line in content.numbered_lines())
    first, second = next(lines, "").strip(), next(lines, "").strip()
    declared = content.extension in LINES_EXTENSIONS and first not in ("[", "{") and not first.endswith(",")
    # Within a single JSON value, a comma would stand between the two lines.
    if not second or not (declared or (first[-1] in '}]"' and second[0] in '{["')):
        value = parse_json(content.text(), name)
        return _from_value([value] if declared and isinstance(value, str) else value, name)
    numbered = content.numbered_lines()
    values = list(islice((parse_json(line, f"{name}, line {number}") for number, line in numbered), MAX_DOCUMENTS + 1))
    if all(isinstance(value, dict) and _is_task(value) for value in values):
        raise SubtopicError(f"{name} holds a list of documents on each line; cluster them with: subtopic batch")
    if all(isinstance(value, dict) and _saved_reply(value, name) is not None for value in values):
        pages = [_from_value(value, name) for value in values]
        records = as_records(chain.from_iterable(pages))
        return replace(
            pages[0], records=records, warnings=tuple(dict.fromkeys(w for page in pages for w in page.warnings))
        )
    return _from_list(values, name)


def _is_task(value: dict[str, Any]) -> bool:
    return isinstance(value.get("documents"), list) and not _has_text(value)


def _has_text(value: dict[str, Any]) -> bool:
    return any(isinstance(inner, str) and is_usual_name(key) and key != "id" for key, inner in value.items())


def _from_value(value: Any, name: str) -> Documents:
    if isinstance(value, list):
        return _from_list(value, name)
    if not isinstance(value, dict):
        raise SubtopicError(f"{name} holds a single {type(value).__name__}, not a list of documents")
    if (reply := _saved_reply(value, name)) is not None:
        return reply
    query = value.get("query")
    return replace(_from_object(value, name), query=query if isinstance(query, str) else "")


def _from_list(values: list[Any], name: str) -> Documents:
    if values and all(isinstance(value, list) for value in values):
        return read_table(enumerate(values, 1), name)
    try:
        records = as_records(values)
    except SubtopicError as error:
        raise type(error)(f"{name}: {error}") from None
    if records and all("abstract_inverted_index" in record for record in records):
        return openalex.parse({"results": records}, name).documents
    return Documents(records)


def _saved_reply(value: dict[str, Any], name: str) -> Documents | None:
    def holds(key: str, inner: str) -> bool:
        return isinstance(value.get(key), dict) and inner in value[key]

    results = value.get("results")
    first = results[0] if isinstance(results, list) and results and isinstance(results[0], dict) else {}
    if holds("hits", "hits") or holds("error", "root_cause") or holds("error", "reason"):
        return elasticsearch.parse(value, name).documents
    if holds("response", "docs") or holds("error", "msg"):
        return solr.parse(value, name).documents
    if holds("query", "search") or holds("error", "info"):
        return wikipedia.parse(value, name).documents
    if "esearchresult" in value:
        return pubmed.saved_ids(value, name)
    if "unresponsive_engines" in value or "engines" in first:
        return searxng.parse(value, name).documents
    if "abstract_inverted_index" in first or str(first.get("id")).startswith("https://openalex.org/W"):
        return openalex.parse(value, name).documents
    return None


def _from_object(value: dict[str, Any], name: str) -> Documents:
    if isinstance(value.get("documents"), list):
        return _from_list(value["documents"], name)
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return _from_list([value["columns"], *value["data"]], name)
    if (records := by_column(value) or by_id(value)) is not None:
        return _from_list(records, name)
    lists = [each for each in lists_in(value) if each is not value.get("errors")]
    largest = max(lists, key=lambda each: len(str(each)), default=None)
    if not largest and (error := value.get("error") or value.get("errors")):
        raise reported(name, value.get("message") or error)
    # A document may have a list of its own, such as its tags, and a list of documents may have a title.
    if largest is None or (_has_text(value) and 2 * len(str(largest)) < len(str(value))):
        return _from_list([value] if value else [], name)
    return _from_list(largest, name)
