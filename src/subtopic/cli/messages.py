"""What commands say on standard error."""

import typer

from subtopic.base.documents import Documents
from subtopic.base.layout import Layout
from subtopic.base.set_aside import SetAside
from subtopic.writers.terminal import counted, one_line

_NAMED_WRAPPING, _LONGEST_NAME = 5, 40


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
    roles += [f"encoding: {documents.encoding}"] if documents.encoding else []
    tell(f"read {counted(len(documents), 'document')} ({'; '.join(roles)})")


def tell_set_aside(set_aside: SetAside) -> None:
    """Says what wasn't clustered. The JSON output lists all of it."""
    if wrapping := list(set_aside.wrapping.items()):
        named = [f"{_shortened(name)} ({count:,})" for name, count in wrapping[:_NAMED_WRAPPING]]
        more = f" and {len(wrapping) - len(named):,} more" * (len(wrapping) > len(named))
        tell(f"set aside {', '.join(named)}{more}; cluster with --keep-wrapping to keep it")
    if set_aside.non_answers:
        tell(f'left out {counted(len(set_aside.non_answers), "non-answer")}, such as "n/a" or "don\'t know"')


def _shortened(passage: str) -> str:
    return passage if len(passage) <= _LONGEST_NAME else passage[: _LONGEST_NAME - 2].rstrip() + '…"'
