"""The edits of a result, and how they find the topics that they are given."""

import numbers
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import Self, TypeAlias

import numpy as np

from subtopic.base.clustering import Clustering
from subtopic.base.errors import SubtopicError, whole_number
from subtopic.base.names import PATH_MARK, checked_name
from subtopic.base.topics import Topic, walk
from subtopic.engine.maths.arrays import Ints
from subtopic.engine.model.editing.merging import merged
from subtopic.engine.model.editing.moving import moved
from subtopic.engine.model.editing.removing import removed
from subtopic.engine.model.editing.renaming import renamed
from subtopic.engine.model.editing.splitting import split
from subtopic.engine.model.model import Model
from subtopic.engine.model.positions import Order, as_topics
from subtopic.engine.model.tree import Path
from subtopic.engine.text.distinct import BLANK

TopicOrLabel: TypeAlias = Topic | str | Sequence[str]  # The last is a path: the labels from the top down.

_MOST_PARTS = 1000


@dataclass(frozen=True, repr=False)
class Editing(Clustering):
    """Each edit returns a new result, in which later documents are assigned accordingly.

    A topic is given as a `Topic`, as its label, or as the labels on the way to it: `["Cards", "Lost"]`.
    """

    _model: Model = field(compare=False)
    _order: Order = field(compare=False)

    def rename(self, topic: TopicOrLabel, label: str) -> Self:
        """With another label for a topic."""
        return self._with(renamed(self._model, path_of(topic, self.clusters), checked_name(label)))

    def merge(self, topics: Iterable[TopicOrLabel], label: str | None = None) -> Self:
        """With one topic in the place of several. Without a label it takes that of the largest."""
        listed = topics if isinstance(topics, Iterable) and not isinstance(topics, str) else [topics]
        paths = list(dict.fromkeys(path_of(topic, self.clusters) for topic in listed))
        if len(paths) < 2:
            raise SubtopicError("merging takes a list of two or more different topics")
        for outer, inner in permutations(paths, 2):
            if inner[: len(outer)] == outer:
                raise SubtopicError(f"{inner[-1]!r} is already part of {outer[-1]!r}; to dissolve it there, remove it")
        return self._with(merged(self._model, paths, None if label is None else checked_name(label)))

    def split(self, topic: TopicOrLabel, n: int | None = None) -> Self:
        """With `n` topics in the place of one, where its texts allow. Unset, they are its sub-topics, or else two."""
        if n is not None:
            n = whole_number("the number of parts", n, 2)
        return self._with(split(self._model, path_of(topic, self.clusters), n and min(int(n), _MOST_PARTS)))

    def move(
        self, positions: int | Iterable[int], topic: TopicOrLabel | None, *, source: TopicOrLabel | None = None
    ) -> Self:
        """With these documents and their copies in this topic instead of their own, or in none.

        With a `source`, only what that topic holds is moved. That is how to choose among a document's passages.
        """
        path = () if topic is None else path_of(topic, self.clusters)
        origin = None if source is None else path_of(source, self.clusters)
        return self._with(moved(self._model, self._checked(positions), path, origin))

    def remove(self, topic: TopicOrLabel) -> Self:
        """Without a topic and its sub-topics. Its documents stay in its parent, and in any other topics of theirs."""
        return self._with(removed(self._model, path_of(topic, self.clusters)))

    def _with(self, model: Model) -> Self:
        topics, unclustered = as_topics(model.groups, model.distinct, self._order)
        return replace(self, clusters=topics, unclustered=unclustered, _model=model)

    def _checked(self, positions: int | Iterable[int]) -> Ints:
        text_of = self._model.distinct.text_of
        listed = list(positions) if isinstance(positions, Iterable) else [positions]
        for each in listed:
            if isinstance(each, bool) or not isinstance(each, numbers.Integral) or not 0 <= int(each) < len(text_of):
                raise SubtopicError(f"there is no position {each!r:.20} among {len(text_of):,} documents")
        if listed and (text_of[listed] == BLANK).all():
            raise SubtopicError(f"the document at position {listed[0]} has no text to cluster, so no topic can hold it")
        return np.array(listed, np.intp)


def path_of(topic: TopicOrLabel, topics: Sequence[Topic]) -> Path:
    """A label that several topics have stands for the highest of them."""
    known = {tuple(each.label for each in line): line[-1] for line in walk(topics)}
    if isinstance(topic, Topic):
        # One from before an earlier edit, which changed its documents, is still known by its words.
        found = [path for path, each in known.items() if each is topic]
        found = found or [path for path, each in known.items() if each == topic]
        found = found or [path for path, each in known.items() if _words(each) == _words(topic)]
        if len(found) != 1:
            raise SubtopicError(f"{topic!r:.80} is not one of this result's topics")
        return found[0]
    if isinstance(topic, list | tuple) and all(isinstance(label, str) for label in topic):
        found = [path for path in known if path == tuple(topic)]
        topic = PATH_MARK.join(topic)
    elif isinstance(topic, str):
        found = [path for path in known if topic in (path[-1], PATH_MARK.join(path))]
    else:
        raise SubtopicError(f"a topic is given as a Topic, a label or a list of labels, not as {topic!r:.60}")
    if not found:
        raise _unknown(topic, list(known))
    highest = [path for path in found if len(path) == min(map(len, found))]
    if len(highest) > 1:
        choices = " or ".join(repr(PATH_MARK.join(path)) for path in highest[:3])
        raise SubtopicError(f"several topics are called {topic!r:.80}; say which, as in {choices}")
    return highest[0]


def topic_at(path: Path, topics: Sequence[Topic]) -> Topic:
    topic = next(each for each in topics if each.label == path[0])
    return topic_at(path[1:], topic.clusters) if path[1:] else topic


def _words(topic: Topic) -> tuple[tuple[str, ...], ...]:
    return topic.labels, topic.keywords


def _unknown(label: str, paths: Sequence[Path]) -> SubtopicError:
    import difflib

    names = dict.fromkeys(name for path in paths for name in (path[-1], PATH_MARK.join(path)))
    nearest = difflib.get_close_matches(label[:100], names, n=1)
    return SubtopicError(
        f"no topic is called {label!r:.100}" + "".join(f"; did you mean {each!r}?" for each in nearest)
    )
