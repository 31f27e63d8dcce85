"""Helpers for the tests of reading files."""

import io

import openpyxl

from subtopic.base.documents import gather
from subtopic.base.records import text_at
from subtopic.readers import Hints, read_bytes

SAID = [
    "The checkout page keeps timing out on my phone",
    "Delivery took three weeks and nobody told me why",
    "More vegetarian options would be very welcome here",
    "I could not find the returns policy anywhere online",
    "Your staff were kind but the queue was too long",
    "Please bring back the old search filters for size",
]


def loaded(content, name, **options):
    return read_bytes(
        content.encode() if isinstance(content, str) else content, name, limit=10**8, hints=Hints(**options)
    )


def texts(content, name, **options):
    documents, layout = gather(loaded(content, name, **options))
    return [tuple(text_at(record, field) for field in layout.fields) for record in documents]


def said(content, name, **options):
    """The last clustered field of each document."""
    return [fields[-1] for fields in texts(content, name, **options)]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
