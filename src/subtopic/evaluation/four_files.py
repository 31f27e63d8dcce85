"""The layout in which AMBIENT, MORESQUE and ODP-239 are published."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from subtopic.base.documents import Documents
from subtopic.base.errors import SubtopicError
from subtopic.evaluation.tasks import Task, located
from subtopic.readers.decoding import Content, Hints
from subtopic.readers.streams import file_bytes, reading


def read_four_files(folder: Path, hints: Hints) -> list[Task]:
    """A task for each row of topics.txt. What the files call a topic is a query here, and a subtopic is a topic."""
    names = (["topics.txt"], ["subTopics.txt"], ["results.txt", "docs.txt"], ["STRel.txt"])
    query_file, topic_file, result_file, judgement_file = (
        Content(file_bytes(file), str(file), hints) for file in [_find(folder, each) for each in names]
    )
    queries = _by_id(query_file, ("description",))
    topics = _by_id(topic_file, ("description",), queries)
    results = _by_id(result_file, ("url", "title", "snippet"), queries)
    answers: dict[str, set[str]] = {result: set() for result in results}
    for place, (topic, result) in _rows(judgement_file, ("subTopicID", "resultID")):
        for named, known, file in ((topic, topics, topic_file), (result, results, result_file)):
            if named not in known:
                raise SubtopicError(f"{place}: the id {named!r:.60} is not in {Path(file.name).name}")
        if _query_of(topic) != _query_of(result):
            raise SubtopicError(f"{place}: {topic!r:.60} and {result!r:.60} belong to different queries")
        answers[result].add(topic)
    topics_of, results_of = _by_query(topics, queries), _by_query(results, queries)
    tasks = []
    for query, row in queries.items():
        documents = Documents([results[result] for result in results_of[query]], row["description"])
        judged = tuple(frozenset(answers[result]) for result in results_of[query])
        with located(f"{judgement_file.name}, query {query!r:.60}"):
            tasks.append(
                Task(query, documents, judged, {each: topics[each]["description"] for each in topics_of[query]})
            )
    if not tasks:
        raise SubtopicError(f"{query_file.name} lists no topics")
    return tasks


def _find(folder: Path, names: list[str]) -> Path:
    with reading(str(folder)):
        present = {file.name.lower(): file for file in folder.iterdir()}
    for name in names:
        if name.lower() in present:
            return present[name.lower()]
    raise SubtopicError(f"the folder {folder} has no {' or '.join(names)}, one of the four files of a labelled set")


def _rows(file: Content, columns: tuple[str, ...]) -> Iterator[tuple[str, list[str]]]:
    # These files quote nothing: a CSV reader would join the rows from one that opens a quotation to one that ends it.
    lines = file.numbered_lines()
    if next(lines, (0, ""))[1].lower().split() != [column.lower() for column in columns]:
        raise SubtopicError(f"{file.name} must start with the tab-separated header {' '.join(columns)}")
    for number, line in lines:
        cells = [cell.strip() for cell in line.split("\t", len(columns) - 1)]
        if len(cells) == 1:
            raise SubtopicError(f"{file.name}, line {number}: expected {', '.join(columns)}, separated by tabs")
        yield f"{file.name}, line {number}", cells + [""] * (len(columns) - len(cells))


def _by_id(
    file: Content, columns: tuple[str, ...], queries: Mapping[str, Any] | None = None
) -> dict[str, dict[str, str]]:
    rows: dict[str, dict[str, str]] = {}
    for place, (name, *cells) in _rows(file, ("ID", *columns)):
        if name in rows:
            raise SubtopicError(f"{place}: an earlier row has the id {name!r:.60} too")
        if queries is not None and _query_of(name) not in queries:
            raise SubtopicError(f"{place}: the id {name!r:.60} doesn't start with an id from topics.txt and a dot")
        rows[name] = {"id": name, **dict(zip(columns, cells, strict=True))}
    return rows


def _by_query(rows: Mapping[str, Any], queries: Mapping[str, Any]) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {query: [] for query in queries}
    for name in rows:
        grouped[_query_of(name)].append(name)
    return grouped


def _query_of(name: str) -> str:
    return name.rpartition(".")[0]
