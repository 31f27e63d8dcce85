"""What `cluster()` returns: topics that can be explained, assigned to, saved and exported."""

import numbers
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from subtopic.api import storage
from subtopic.api.editing import Editing, path_of, topic_at
from subtopic.api.reporting import Reporting
from subtopic.api.vectors import text_vectors
from subtopic.base.documents import Documents, as_records, gather
from subtopic.base.errors import SubtopicError, whole_number
from subtopic.base.layout import fields_like
from subtopic.base.topics import Topic, walk
from subtopic.engine.model.discovery import discovered
from subtopic.engine.model.diversity import diversified
from subtopic.engine.model.explanation import Explainer
from subtopic.engine.model.model import Model
from subtopic.engine.model.positions import Order, as_topics
from subtopic.engine.text.distinct import BLANK
from subtopic.engine.text.messages import read_messages_like

if TYPE_CHECKING:
    import pandas

_TOPICS_IN_REPR = 20


@dataclass(frozen=True, repr=False)
class Result(Reporting, Editing):
    """The topics of some documents."""

    def to_frame(self) -> "pandas.DataFrame":
        """One row for each document: its own columns, then its topics."""
        from subtopic.writers.frame import to_frame

        return to_frame(self)

    def explain(self, topic: Topic | str, position: int) -> tuple[str, ...]:
        """The words and phrases of a document that tie it to a topic, as it spells them, the strongest first."""
        path = self._paths.get(id(topic)) or path_of(topic, self.clusters)
        if not isinstance(position, numbers.Integral) or not 0 <= position < len(self.documents):
            raise SubtopicError(f"there is no position {position!r:.20} among {len(self.documents):,} documents")
        passage = (topic if isinstance(topic, Topic) else topic_at(path, self.clusters)).passage(position)
        text = self._model.numbers[passage] if passage else int(self._model.distinct.text_of[position])
        return () if text == BLANK else self._explainer.ties(path, text)

    def diversify(self, k: int | None = None) -> tuple[int, ...]:
        """The positions of `k` documents, or of all, in an order that shows the different topics early.

        The input's order is taken as a ranking, and good ranks still count.
        """
        if k is not None:
            k = whole_number("the number of results to diversify", k, 1)
        return tuple(diversified(self.clusters, self._model.distinct.text_of.tolist()))[:k]

    def assign(
        self,
        documents: Iterable[Any],
        *,
        fields: Sequence[str] | None = None,
        vectors: Any = None,
        discover: bool = False,
    ) -> "Result":
        """The same topics, holding these documents instead. Each is placed on its own, and topics may be empty.

        The fields are those that were clustered, where the documents have them. Give `vectors` if `cluster` had them.
        `discover` adds topics, marked `new`, for subjects that weren't there, and gives the old ones their `change`.
        """
        model = self._model
        records = documents if isinstance(documents, Documents) else Documents(as_records(documents))
        records, layout = gather(records, fields or fields_like(model.layout.fields, records))
        distinct = read_messages_like(model.distinct, records.records, layout)
        if vectors is None and model.classifier.encoder is None:
            vectors = records.vectors
        given = text_vectors(vectors, records, distinct)
        assigned = discovered(model, distinct, layout, given) if discover else model.assign(distinct, layout, given)
        return result_of(assigned, records, self._order)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the topics, the clustered texts and all that `assign` needs, for `subtopic.load`."""
        storage.save(self._model, self._order, path)

    @cached_property
    def _explainer(self) -> Explainer:
        return Explainer(self._model)

    @cached_property
    def _paths(self) -> dict[int, tuple[str, ...]]:
        return {id(path[-1]): tuple(topic.label for topic in path) for path in walk(self.clusters)}

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_explainer", "_paths")}

    def _repr_html_(self) -> str | None:
        """The explorer, which notebooks show in place of the `repr`."""
        from subtopic.writers import View
        from subtopic.writers.explorer.page import notebook_frame

        return notebook_frame(self, View(explain=self.explain, coordinates=self.coordinates))

    def __repr__(self) -> str:
        shown = [f"{topic.label!r} ({len(topic.documents):,})" for topic in self.clusters[:_TOPICS_IN_REPR]]
        more = ["…"] * (len(self.clusters) > _TOPICS_IN_REPR)
        return f"<Result: {', '.join(shown + more) or 'no topics'}; {len(self.unclustered):,} unclustered>"


def result_of(model: Model, documents: Documents, order: Order) -> Result:
    topics, unclustered = as_topics(model.groups, model.distinct, order)
    query, language = model.lexicon.query, model.lexicon.languages.main
    parts = topics, unclustered, documents, query, language, model.options, model.layout
    return Result(*parts, model, order, set_aside=model.distinct.set_aside)
