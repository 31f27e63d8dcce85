"""The workbook as a whole: each question's summary, then the original rows, then the notes."""

import io
from collections.abc import Iterator, Mapping
from typing import Any, BinaryIO

from xlsxwriter import Workbook

from subtopic.base.clustering import Clustering
from subtopic.base.package import VERSION
from subtopic.engine.maths.chance import RISK
from subtopic.writers import View
from subtopic.writers.rows import original_columns, question_columns, topic_columns
from subtopic.writers.summary.data import Asked, Summary
from subtopic.writers.summary.making import summarise
from subtopic.writers.summary.periods import UNDATED, read_periods
from subtopic.writers.terminal import counted
from subtopic.writers.workbook.breakdowns import add_breakdown, add_trend
from subtopic.writers.workbook.documents import add_documents
from subtopic.writers.workbook.sheets import WRAPPED, Book, Cell, Sheet
from subtopic.writers.workbook.topics import add_subtopics, add_topics

_MOST_IN_MEMORY = 50_000  # Rows. More are passed through temporary files.
_EXPLANATIONS = {
    "As first topic": "The documents that fit this topic best. On the sheet Documents, their column “topic” names it. "
    "These add up to all documents.",
    "As other topic": "The documents that are in this topic but fit another better. Their column “other_topics” names "
    "it.",
    "▲ and ▼": "More or less than chance explains, by Fisher's exact test. If a column has nothing to do with the "
    f"topics, the chance that any topic is marked on it is below {RISK:.0%}.",
    "Trend in share": "A topic is rising or falling if its share of the documents changes beyond chance, whatever the "
    "total does.",
}


def write(result: Clustering, stream: BinaryIO, view: View) -> None:
    _write({"": result}, topic_columns(result), stream, view.asked or Asked())


def write_questions(results: Mapping[str, Clustering], stream: BinaryIO, view: View) -> None:
    _write(results, question_columns(results), stream, view.asked or Asked())


def _write(results: Mapping[str, Clustering], added: dict[str, list[Any]], stream: BinaryIO, asked: Asked) -> None:
    first = next(iter(results.values()))
    summaries = {question: summarise(result, asked) for question, result in results.items()}
    packed = io.BytesIO()  # A zip archive is written by seeking, which a pipe can't do.
    storage = "in_memory" if len(first.documents) <= _MOST_IN_MEMORY else "constant_memory"
    book = Book(Workbook(packed, {storage: True, "use_zip64": storage != "in_memory"}))
    for number, (question, summary) in enumerate(summaries.items(), 1):
        _add_summary(book, summary, f"Q{number} " * bool(question), f"{question} — " * bool(question))
    table = [(str(name), [record.get(name) for record in first.documents]) for name in original_columns(first)]
    warnings = add_documents(book, [*table, *added.items(), *_period_column(first, asked)], asked.mean)
    warnings += dict.fromkeys(note for summary in summaries.values() for note in summary.notes)
    _add_notes(book, results, summaries, [*first.documents.warnings, *warnings])
    book.workbook.close()
    stream.write(packed.getbuffer())


def _add_summary(book: Book, summary: Summary, prefix: str, lead: str) -> None:
    sizes = f"{counted(len(summary.topics), 'topic')} in {counted(summary.documents, 'document')}"
    add_topics(book, summary, f"{prefix}Topics", lead + sizes)
    add_subtopics(book, summary, f"{prefix}Sub-topics", f"{lead}Sub-topics")
    for column in summary.by:
        add_breakdown(book, summary, column, f"{prefix}By {column}", f"{lead}Topics by {column}")
    if timeline := summary.timeline:
        add_trend(book, summary, timeline, f"{prefix}Trend", f"{lead}Topics by {timeline.every} of {timeline.column}")


def _period_column(result: Clustering, asked: Asked) -> Iterator[tuple[str, list[Any]]]:
    """Each row's period, which shows how its date was read and lets a pivot table repeat the trend."""
    if asked.date is not None and result.documents:
        periods = read_periods(result.documents, asked.date, asked.every, asked.date_order)
        names = [None if place == UNDATED else periods.names[place] for place in periods.places]
        yield f"{periods.every} of {asked.date}", names


def _add_notes(
    book: Book, results: Mapping[str, Clustering], summaries: Mapping[str, Summary], warnings: list[str]
) -> None:
    sheet = Sheet(book, "Notes", [18, 110])
    sheet.worksheet.hide_gridlines(2)
    sheet.head([Cell("About"), Cell("Note")])
    notes = [("Warning", warning) for warning in warnings]
    for number, (question, result) in enumerate(results.items(), 1):
        summary = summaries[question]
        read = f"Topics were found in: {', '.join(result.layout.fields)}. Shares are of the "
        read += f"{counted(summary.documents, 'document')} with text"
        read += f"; the other {summary.blank:,} count nowhere." if summary.blank else "."
        notes.append((f"Q{number}" if question else "Text", read))
    notes += [("Counting", summary.counting), *_EXPLANATIONS.items()]
    notes.append(("Made with", f"subtopic {VERSION}, with the {result.algorithm.name} algorithm."))
    for about, note in notes:
        sheet.add([Cell(about, {"bold": True}), Cell(note, WRAPPED)])
