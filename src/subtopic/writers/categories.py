"""The topics as a small outline that a person edits, and passes back as categories."""

import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from subtopic.base.clustering import Clustering
from subtopic.base.topics import Topic
from subtopic.writers import View
from subtopic.writers.quotes import quoted_text, quotes
from subtopic.writers.terminal import one_line

_LEVELS = 2
_EXAMPLES = 3
_HEADING = """\
# Rename, add, delete or regroup these topics, then pass this file to --categories.
# A name indented under another is its sub-topic. A line that starts with > is an example or a description.
"""
_MARK = re.compile(r"[>\\]|[-*•#](\s|$)")  # A name that starts so is read as it stands only after a backslash.


def write(result: Clustering, stream: BinaryIO, view: View) -> None:
    blocks = ("".join(_lines(result, [topic], 0)) for topic in result.clusters)
    stream.write("\n".join([_HEADING, *blocks]).encode())


def _lines(result: Clustering, topics: Sequence[Topic], level: int) -> Iterator[str]:
    for topic in topics:
        name, children = one_line(topic.label), topic.clusters if level + 1 < _LEVELS else ()
        yield "  " * level + "\\" * bool(_MARK.match(name)) + name + "\n"
        if 2 * len({position for child in children for position in child.documents}) <= len(topic.documents):
            for position in quotes(result, topic, _EXAMPLES):
                yield f"{'  ' * level}  > {quoted_text(result, topic, position)}\n"
        yield from _lines(result, children, level + 1)
