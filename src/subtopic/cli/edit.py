"""`subtopic edit`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from subtopic.base.errors import SubtopicError, unknown
from subtopic.cli.messages import tell
from subtopic.cli.output import Output
from subtopic.cli.progress import progress_bar

if TYPE_CHECKING:
    from subtopic.api.result import Result

_USAGE = {
    "rename": "TOPIC LABEL",
    "merge": "TOPIC TOPIC... [--label LABEL]",
    "split": "TOPIC [PARTS]",
    "move": "TOPIC POSITION..., or move TOPIC --containing TEXT",
    "remove": "TOPIC",
}


def edit(
    saved: Annotated[str, typer.Argument(metavar="SAVED", help="What --save wrote.")],
    words: Annotated[list[str] | None, typer.Argument(metavar="EDIT", help="One of the edits above.")] = None,
    *,
    label: Annotated[
        str | None, typer.Option("--label", metavar="TEXT", help="For merge. Unset, it is the largest topic's.")
    ] = None,
    containing: Annotated[
        str | None, typer.Option("--containing", metavar="TEXT", help="For move: each document that has this text.")
    ] = None,
    encoder: Annotated[
        str | None, typer.Option("--encoder", metavar="FOLDER", help="Where the saved topics' encoder is now.")
    ] = None,
    output: Output,
) -> None:
    """Change saved topics, and show them.

    \b
    rename TOPIC LABEL
    merge TOPIC TOPIC... [--label LABEL]
    split TOPIC [PARTS]
    move TOPIC POSITION...          counted from 0; the topic - stands for none
    move TOPIC --containing TEXT
    remove TOPIC

    A topic is its label, or a path such as "Cards > Lost". The edit is kept only with --save, which may name SAVED.
    """
    from subtopic.api.clustering import load

    replace(output, save=None).check(saved)
    output.check()
    result = load(saved, encoder=encoder)
    output.check_column(result.documents)
    if words or label is not None or containing is not None:
        with progress_bar("Editing"):
            result = _edited(result, words or [""], label, containing)
    output.write(result)
    if words and output.save is None:
        tell("the edit isn't kept; to keep it, add --save FILE")


def _edited(result: "Result", words: list[str], label: str | None, containing: str | None) -> "Result":
    match words, label, containing:
        case ["rename", topic, name], None, None:
            return result.rename(topic, name)
        case ["merge", _, _, *_], _, None:
            return result.merge(words[1:], label)
        case ["split", topic], None, None:
            return result.split(topic)
        case ["split", topic, parts], None, None if parts.isdecimal():
            return result.split(topic, int(parts[:20]))
        case ["move", topic, *numbers], None, None if numbers and all(map(str.isdecimal, numbers)):
            return result.move([int(number[:20]) for number in numbers], None if topic == "-" else topic)
        case ["move", topic], None, str(text):
            return result.move(_positions_with(result, text), None if topic == "-" else topic)
        case ["remove", topic], None, None:
            return result.remove(topic)
    if words[0] not in _USAGE:
        raise unknown("edit", words[0], _USAGE)
    raise SubtopicError(f"write it as: {words[0]} {_USAGE[words[0]]}; a label of several words needs quotation marks")


def _positions_with(result: "Result", text: str) -> list[int]:
    from subtopic.base.names import name_key
    from subtopic.writers.terminal import counted

    wanted = name_key(text)
    positions = [
        position
        for position, record in enumerate(result.documents)
        if wanted and any(wanted in name_key(value) for value in record.values())
    ]
    if not positions:
        raise SubtopicError(f"no document contains {text!r:.100}")
    tell(f"moving {counted(len(positions), 'document')}")
    return positions
