"""How a document is named to people."""

from subtopic.base.layout import Layout
from subtopic.base.records import Record, text_at
from subtopic.engine.text.cleaning import clean
from subtopic.writers.terminal import one_line

_ENOUGH = 5000  # Characters that are sure to hold a line of text, even after markup.


def title_of(record: Record, layout: Layout) -> str:
    """Its title or else the start of its text, as one plain line. Blank if it has neither."""
    fields = sorted(layout.fields, key=lambda field: field != layout.title)
    return next(filter(None, (one_line(clean(text_at(record, field)[:_ENOUGH])) for field in fields)), "")
