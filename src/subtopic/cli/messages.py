"""What commands say on standard error."""

import typer

from subtopic.base.documents import Documents
from subtopic.base.layout import Layout
from subtopic.writers.terminal import counted, one_line


def tell(message: str) -> None:
    typer.echo(f"subtopic: {one_line(message)}", err=True)


def tell_input(documents: Documents, layout: Layout) -> None:
    """Says which fields are read as text, and passes on what the file or the search warned of."""
    for warning in documents.warnings:
        tell(f"warning: {warning}")
    if not documents:
        return
    roles = [f"{'title' if field == layout.title else 'text'}: {field}" for field in layout.fields]
    roles += [f"link: {layout.link}"] if layout.link else []
    tell(f"read {counted(len(documents), 'document')} ({'; '.join(roles)})")
