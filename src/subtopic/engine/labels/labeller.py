"""Choosing labels for groups of texts."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeAlias

import numpy as np

from subtopic.base.topics import TOP
from subtopic.engine.labels.spelling import LabelKey, Speller
from subtopic.engine.maths.arrays import (
    Floats,
    Ints,
    entry_rows,
    gaps,
    offsets,
    ranges,
    stable_order,
    totals,
)
from subtopic.engine.text.terms import GENERIC, NOT_INDEXED

# Scores pairs of (group, phrase) by something other than where the phrase occurs, such as its meaning.
Affinity: TypeAlias = Callable[[Ints, Ints], Floats]

MOST_LABELS = 3
_SHORTLIST, _LONG_LIST = 8, 100  # Phrases for each group that get a closer look.
# A phrase says more than a word, up to three words or so. Informative words count twice: in each of these.
_LENGTH_BONUS = np.array([0, 1, 1.2, 1.22, 1.15, 1.05, 1, 1, 1])
_INFORMATIVE_BONUS = np.array([0, 1, 1.3, 1.35, 1.25, 1.15, 1, 1, 1])
_CONTINUED_SHARE, _CONTINUED_PENALTY = 0.8, 0.6  # For a phrase that, in this group, nearly always goes on the same way.
_LONE_PENALTY = 0.5  # One text's word says little about a group of several.
_MOST_FOR_LONE = 10  # Nor can it name a sub-topic of more texts than this.
_ALTERNATIVE_SHARE = 0.5  # How good a second label must be, beside the first.


class Labeller(Speller):
    """Gives each group the phrases that fit it best, and that differ from its siblings'."""

    def name_tree(
        self, groups: Sequence[Ints], parents: Sequence[int], most: int = MOST_LABELS, affinity: Affinity | None = None
    ) -> list[tuple[str, ...]]:
        """Labels for each group, given its parent (an earlier group, or TOP); none if no phrase is left for it.

        A child's phrase is judged within its parent, and must say something that the labels above it don't.
        """
        if not groups:
            return []
        labels = self._chosen(groups, parents, most, self._shortlist(groups, parents, affinity, _SHORTLIST))
        if self._bans_any and not all(labels):  # A pattern can ban every one of a group's likeliest labels.
            return self._chosen(groups, parents, most, self._shortlist(groups, parents, affinity, _LONG_LIST))
        return labels

    def _chosen(
        self, groups: Sequence[Ints], parents: Sequence[int], most: int, shortlist: tuple[Ints, Ints, Floats]
    ) -> list[tuple[str, ...]]:
        group, phrase, score = shortlist
        depths: list[int] = []
        for parent in parents:
            depths.append(0 if parent == TOP else depths[parent] + 1)
        # Parents first; then the best match of all, so that a contested phrase goes to the group that it fits best.
        order = np.lexsort((-score, np.array(depths)[group]))
        ranked = list(zip(group[order].tolist(), phrase[order].tolist(), score[order].tolist(), strict=True))
        members = [set(each.tolist()) for each in groups]
        labels: list[list[str]] = [[] for _ in groups]
        keys: list[list[LabelKey]] = [[] for _ in groups]
        said: dict[int, LabelKey] = {TOP: frozenset()}  # By a group's first label and those above it.
        least, used, complete = [0.0] * len(groups), set(), self.phrases.complete.data
        # A pair is read at a glance, and what else it shares is mostly chance.
        for limits in ([1] * len(groups), [min(max(len(each) - 1, 1), most) for each in groups])[:most]:
            for number, candidate, value in ranked:
                if value < least[number] or len(labels[number]) >= limits[number]:
                    continue
                if (parent := parents[number]) not in said or (labels[number] and not complete[candidate]):
                    continue
                key = self.key(candidate)
                news, own = key - said[parent], keys[number]
                if not news or (parent, news) in used or any(map(key.issubset, own)) or any(map(key.issuperset, own)):
                    continue
                if label := self.spell(candidate, members[number]):
                    labels[number].append(label)
                    own.append(key)
                    if number not in said:
                        least[number], said[number] = _ALTERNATIVE_SHARE * value, said[parent] | key
                    used.add((parent, news))
        return [tuple(each) for each in labels]

    def _shortlist(
        self, groups: Sequence[Ints], above: Sequence[int], affinity: Affinity | None, size: int
    ) -> tuple[Ints, Ints, Floats]:
        """The likeliest labels, as parallel arrays of group, phrase and score: by the F1 of a phrase's texts."""
        count, weight, parents = len(self.phrases), self._text_weights, np.array(above)
        starts, held = self._phrases_by_text
        texts = np.concatenate(groups)
        owner = np.arange(len(groups)).repeat([len(each) for each in groups])
        lengths = gaps(starts)[texts]
        cells, shared = totals(
            owner.repeat(lengths) * count + held[ranges(starts[texts], lengths)], weight[texts].repeat(lengths)
        )
        group, phrase = np.divmod(cells, max(count, 1))
        holders = self._holders[phrase]
        nested = (parents[group] != TOP).nonzero()[0]
        holders[nested] = shared[np.searchsorted(cells, parents[group[nested]] * count + phrase[nested])]
        f1 = 2 * shared / (holders + np.bincount(owner, weight[texts])[group])
        # Without a judge of meaning, a phrase that few members hold is more likely to mislead.
        score = f1 ** (0.5 if affinity else 0.75) * self._prior[phrase] * np.where(shared < 2, _LONE_PENALTY, 1)
        longer = ((shared >= 2) & (self.phrases.length[phrase] > 1)).nonzero()[0]
        parts = self.phrases.parts.take(phrase[longer], axis=1)
        longer = longer[(parts >= 0).nonzero()[1]]
        part = np.searchsorted(cells, group[longer] * count + parts[parts >= 0])
        score[part[shared[longer] >= _CONTINUED_SHARE * shared[part]]] *= _CONTINUED_PENALTY
        order = stable_order((group << 20) | ((1 - score / 4) * (1 << 20) - 1).astype(np.int64))
        rank = np.arange(len(order)) - offsets(np.bincount(group, minlength=len(groups)))[group]
        kept = order[rank < size]
        if len(nested):
            too_many = (parents != TOP) & (np.bincount(owner, minlength=len(groups)) > _MOST_FOR_LONE)
            kept = kept[(shared[kept] >= 2) | ~too_many[group[kept]]]
        group, phrase, score = group[kept], phrase[kept], score[kept]
        return group, phrase, score if affinity is None else score * affinity(group, phrase)

    @cached_property
    def _text_weights(self) -> Floats:
        """Copies count, but with diminishing weight: a label should also fit the group's other texts."""
        weights: Floats = (1 + np.log2(self.corpus.copies)).astype(np.float32)
        return weights

    @cached_property
    def _phrases_by_text(self) -> tuple[Ints, Ints]:
        """Where each text's phrases start, and the phrases."""
        texts = self.phrases.texts
        starts = offsets(np.bincount(texts.indices, minlength=len(self.corpus)))
        return starts, entry_rows(texts)[stable_order(texts.indices)]

    @cached_property
    def _holders(self) -> Floats:
        holders: Floats = self.phrases.texts @ self._text_weights
        return holders

    @cached_property
    def _prior(self) -> Floats:
        phrases = self.phrases
        words = phrases.words_among(self.corpus.term_kind & (NOT_INDEXED | GENERIC) == 0)
        prior: Floats = phrases.quality * _INFORMATIVE_BONUS[words] * _LENGTH_BONUS[phrases.length]
        return prior
