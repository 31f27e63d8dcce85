"""The words and phrases that tie a text to a topic."""

from functools import cached_property

import numpy as np

from subtopic.engine.algorithms.groups import Group, flattened
from subtopic.engine.maths.arrays import Floats, unit_rows
from subtopic.engine.maths.threads import one_thread
from subtopic.engine.model.classifier import Classifier
from subtopic.engine.model.model import BLOCK, Model
from subtopic.engine.text.terms import NUMBER, OPENER, QUERY, STOP
from subtopic.engine.text.tokens import spelled

_MOST_TIES = 8
_LONGEST_TIE = 4
_LEAST_STRENGTH = 0.25  # As a share of the topic's strongest word, or as a cosine with its meaning.


class Explainer:
    """Keeps what it has read and weighed, since a page explains each document of a topic in turn."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._blocks: dict[int, _Block] = {}

    @one_thread()
    def ties(self, path: tuple[str, ...], text: int) -> tuple[str, ...]:
        number, place = divmod(text, BLOCK)
        if number not in self._blocks:
            texts = np.arange(number * BLOCK, min((number + 1) * BLOCK, len(self._model.distinct.texts)))
            self._blocks[number] = _Block(self._model.classifier, self._model.strings(texts))
        return self._blocks[number].ties(self._topics[path], place)

    @cached_property
    def _topics(self) -> dict[tuple[str, ...], Group]:
        """Each topic, by the first labels on the way to it."""
        groups, parents = flattened(self._model.groups)
        paths: list[tuple[str, ...]] = []
        for group, parent in zip(groups, parents, strict=True):
            paths.append((*(paths[parent] if parent >= 0 else ()), group.labels[0]))
        return dict(zip(paths, groups, strict=True))


class _Block:
    def __init__(self, classifier: Classifier, texts: list[str]) -> None:
        corpus, space = classifier.read(texts), classifier.space
        self._corpus, self._classifier = corpus, classifier
        self._columns = space.columns(corpus.terms)[corpus.form_term]
        # A word that one text alone holds is in its topic's centroid, but ties it to nothing.
        self._shared = space.feature_weights[self._columns] != space.feature_weights[-1]
        self._meanings = unit_rows(space.table.form_vectors(corpus.forms))
        self._strengths: dict[Group, Floats] = {}

    def ties(self, group: Group, text: int) -> tuple[str, ...]:
        corpus = self._corpus
        if group not in self._strengths:
            self._strengths[group] = self._weigh(group)
        forms = corpus.token_form[corpus.text_starts[text] : corpus.text_starts[text + 1]]
        strengths = self._strengths[group][forms]
        runs: list[list[int]] = []
        for place in (strengths >= min(_LEAST_STRENGTH, max(strengths.max(), 0.01))).nonzero()[0].tolist():
            if runs and runs[-1][-1] == place - 1 and len(runs[-1]) < _LONGEST_TIE:
                runs[-1].append(place)
            else:
                runs.append([place])
        ties: dict[str, str] = {}
        for run in sorted(runs, key=lambda run: -strengths[run].sum()):
            tie = spelled([corpus.forms[form] for form in forms[run]])
            ties.setdefault(tie.casefold(), tie)
        return tuple(ties.values())[:_MOST_TIES]

    def _weigh(self, group: Group) -> Floats:
        """How strongly each form speaks for a topic."""
        corpus, centre = self._corpus, self._classifier.centres.of((np.concatenate(group.centres),))
        weights = np.append(centre.sparse.toarray()[0], 0)
        by_word = weights[self._columns] * self._shared / max(weights.max(), 1e-9)
        meaning = unit_rows(centre.dense[:, 1 : 1 + self._meanings.shape[1]])[0]
        strengths: Floats = np.maximum(by_word, self._meanings @ meaning)
        keys = {key for label in group.labels for key in corpus.lexicon.keys(label)}
        strengths[np.array([term in keys for term in corpus.terms])[corpus.form_term]] += 1
        strengths[corpus.form_kind & (STOP | NUMBER | QUERY | OPENER) > 0] = 0
        return strengths.astype(np.float32)
