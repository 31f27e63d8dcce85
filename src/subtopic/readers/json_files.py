"""JSON and JSON Lines files: lists of documents, data frames' dumps, and saved replies."""

from dataclasses import replace
from itertools import chain, islice
from typing import Any

from subtopic.base.documents import Documents, as_records
from subtopic.base.errors import SubtopicError
from subtopic.base.limits import MAX_DOCUMENTS
from subtopic.readers.decoding import Content
from subtopic.readers.joining import joined
from subtopic.readers.json_shapes import are_pages, document_lists, is_envelope
from subtopic.readers.json_text import parse_json, parse_json_values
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
        values = parse_json_values(content.text(), name)
        if len(values) == 1 and not (declared and isinstance(values[0], str)):
            return _from_value(values[0], content)
    else:
        parsed = (parse_json(line, f"{name}, line {number}") for number, line in content.numbered_lines())
        values = list(islice(parsed, MAX_DOCUMENTS + 1))
    if all(is_envelope(value) and isinstance(value.get("documents"), list) for value in values):
        raise SubtopicError(f"{name} holds a list of documents on each line; cluster them with: subtopic batch")
    return _from_list(values, content)


def _from_value(value: Any, content: Content) -> Documents:
    if isinstance(value, list):
        return _from_list(value, content)
    if not isinstance(value, dict):
        raise SubtopicError(f"{content.name} holds a single {type(value).__name__}, not a list of documents")
    if (reply := _saved_reply(value, content.name)) is not None:
        return reply
    query = value.get("query")
    return replace(_from_object(value, content), query=query if isinstance(query, str) else "")


def _from_list(values: list[Any], content: Content) -> Documents:
    name = content.name
    replies = (is_envelope(value) and _saved_reply(value, name) is not None for value in values)
    if values and (all(replies) or are_pages(values)):
        # A last page may have no list at all.
        pages = [page for value in values if list(page := _from_value(value, content)) != [value]]
        warnings = tuple(dict.fromkeys(warning for page in pages for warning in page.warnings))
        return replace(pages[0], records=as_records(chain.from_iterable(pages)), warnings=warnings)
    if values and all(isinstance(value, list) for value in values):
        return read_table(enumerate(values, 1), name, content.hints.header)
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


def _from_object(value: dict[str, Any], content: Content) -> Documents:
    if isinstance(value.get("documents"), list):
        return _from_list(value["documents"], content)
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return _from_list([value["columns"], *value["data"]], content)
    chosen, others = document_lists(value)
    if not any(chosen.values()) and (error := value.get("error") or value.get("errors")):
        raise reported(content.name, value.get("message") or error)
    if not chosen:
        return _from_list([value] if value else [], content)
    documents = joined({path: _from_list(items, content) for path, items in chosen.items()}, "list")
    if others:
        note = f"{content.name}: read the list {', '.join(chosen):.100} and not {', '.join(others):.100}"
        return replace(documents, warnings=(note, *documents.warnings))
    return documents
