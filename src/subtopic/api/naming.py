"""Giving a result's topics the names and summaries of a namer. Whatever goes wrong, a topic keeps its label."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from subtopic.api.result import Result, result_of
from subtopic.base.errors import SubtopicError
from subtopic.base.naming import LONGEST_NAME, LONGEST_SUMMARY, Answer, Brief, BulkNamer, Namer
from subtopic.base.progress import tracked
from subtopic.base.topics import Topic, walk
from subtopic.engine.algorithms.groups import Group
from subtopic.engine.model.tree import Path, group_at
from subtopic.engine.text.dictionaries import Patterns, patterns
from subtopic.writers.quotes import quoted_text, quotes
from subtopic.writers.terminal import one_line

MOST_TOPICS = 200
_EXAMPLES = 6
_SIBLINGS = 8
_LABELS = 3  # A topic's label, and its alternatives.


def with_names(result: Result, namer: Namer | None) -> Result:
    """The result with its topics named. A category keeps its name. The `warnings` say which others did, and why."""
    if namer is None or not result.clusters:
        return result
    # Parents come before their children, and siblings stay together.
    lines = sorted(walk(result.clusters), key=lambda line: (len(line), [-len(topic.documents) for topic in line]))
    names = _Names(list(map(_path, lines)), patterns(result.algorithm.banned_labels))
    lines = [line for line in lines if not group_at(result._model.root, _path(line)).is_category]
    asked = lines[:MOST_TOPICS]
    replies = _ask(namer, [_brief(result, line) for line in asked])
    replies += [SubtopicError(f"only {MOST_TOPICS} topics are named")] * (len(lines) - len(asked))
    paths = list(map(_path, lines))
    failures: Counter[str] = Counter()
    for path, reply in zip(paths, replies, strict=True):
        try:
            names.offer(path, reply)
        except SubtopicError as error:
            failures[one_line(str(error))] += 1
    model = replace(result._model, groups=_renamed(result._model.groups, names.accepted))
    warnings = tuple(f"{count:,} of {len(paths):,} topics not named: {reason}" for reason, count in failures.items())
    return replace(result_of(model, result.documents, result._order), warnings=warnings)


def _path(line: tuple[Topic, ...]) -> Path:
    return tuple(topic.label for topic in line)


def _brief(result: Result, line: tuple[Topic, ...]) -> Brief:
    *above, topic = line
    family = sorted(above[-1].clusters if above else result.clusters, key=lambda each: -len(each.documents))
    return Brief(
        label=topic.label,
        keywords=topic.keywords,
        examples=tuple(quoted_text(result, topic, position) for position in quotes(result, topic, _EXAMPLES)),
        parent=above[-1].label if above else None,
        siblings=tuple(each.label for each in family if each is not topic)[:_SIBLINGS],
        query=result.query,
        language=result.language,
    )


def _ask(namer: Namer, briefs: Sequence[Brief]) -> list[Answer | Exception]:
    if isinstance(namer, BulkNamer):
        return namer.name_all(briefs)
    replies: list[Answer | Exception] = []
    for brief in tracked("Naming topics", briefs):
        try:
            replies.append(namer(brief))
        except Exception as error:  # The caller's function may fail in any way, and the topics are still worth having.
            replies.append(SubtopicError(f"the namer raised {type(error).__name__}: {error!s:.200}"))
    return replies


class _Names:
    """Accepts the names that can serve as labels."""

    def __init__(self, paths: Sequence[Path], banned: Patterns) -> None:
        self.accepted: dict[Path, tuple[str, str]] = {}
        self._banned = banned
        self._shown = {path: path[-1].casefold() for path in paths}

    def offer(self, path: Path, reply: Answer | Exception) -> None:
        if reply is None:
            return
        name, summary = _name_and_summary(reply)
        if self._banned.match(name):
            raise SubtopicError("the name given is a banned label")
        rivals = (shown for other, shown in self._shown.items() if other != path and other[:-1] == path[:-1])
        if name.casefold() in (self._shown.get(path[:-1]), *rivals):
            raise SubtopicError("the name given is that of a sibling or of the parent")
        self.accepted[path], self._shown[path] = (name, summary), name.casefold()


def _name_and_summary(reply: object) -> tuple[str, str]:
    """Each as one plain line, of bounded length."""
    match reply:
        case Exception():
            raise SubtopicError(str(reply))
        case str(name):
            summary = ""
        case (str(name), str(summary)):
            pass
        case _:
            raise SubtopicError(f"a namer must give a name, or a name and a summary, not {type(reply).__name__}")
    name, summary = one_line(name), one_line(summary)
    if not any(map(str.isalnum, name)) or len(name) > LONGEST_NAME:
        raise SubtopicError(f"the name given is blank, or longer than {LONGEST_NAME} characters")
    return name, summary if len(summary) <= LONGEST_SUMMARY else summary[: LONGEST_SUMMARY - 1].rstrip() + "…"


def _renamed(groups: Sequence[Group], names: Mapping[Path, tuple[str, str]], above: Path = ()) -> tuple[Group, ...]:
    """The old label becomes the first alternative."""

    def named(group: Group) -> Group:
        path = (*above, group.labels[0])
        name, summary = names.get(path, (group.labels[0], group.summary))
        labels = (name, *(label for label in group.labels if label.casefold() != name.casefold()))[:_LABELS]
        return replace(group, labels=labels, summary=summary, children=_renamed(group.children, names, path))

    return tuple(map(named, groups))
