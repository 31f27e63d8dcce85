"""Naming any groups of a corpus's texts.

Some members of each group are read (`sample`). Three kinds of label are proposed for it: the phrases around its key
terms (`candidates`), pairs of those (`pairs`), and listed subjects (`subjects`). The `ranker` scores them all by their
features, and the best that no sibling has is chosen (`choosing`) and written out (`spelling`).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subtopic.base.topics import TOP
from subtopic.engine.labels.bans import Bans
from subtopic.engine.labels.candidates import MOST_TOKENS, find_candidates
from subtopic.engine.labels.choosing import Chooser
from subtopic.engine.labels.judge import Judge
from subtopic.engine.labels.meaning import Meanings
from subtopic.engine.labels.ranker import fitted_ranker
from subtopic.engine.labels.sample import Sample, read_sample
from subtopic.engine.labels.shortlists import shortlists_of
from subtopic.engine.labels.spelling import Speller
from subtopic.engine.labels.wording import Wording
from subtopic.engine.maths.arrays import Ints
from subtopic.engine.meaning.space import Placed
from subtopic.engine.text.corpus import Corpus
from subtopic.engine.text.grammar import roles_of

MOST_LABELS = 3


class Name(NamedTuple):
    labels: tuple[str, ...]  # The label, then its alternatives. Empty if nothing is left to call the group.
    keywords: tuple[str, ...]


class Labeller:
    def __init__(self, corpus: Corpus, banned: tuple[str, ...] = (), *, merged: bool = False) -> None:
        self._merged = merged
        self.corpus, self.roles = corpus, roles_of(corpus.forms, corpus.form_kind, corpus.lexicon.languages.main)
        self.speller = Speller(corpus, self.roles)
        self.bans = Bans(banned, self.speller.key_of)

    def name(
        self,
        groups: Sequence[Ints],
        parents: Sequence[int] = (),
        *,
        placed: Placed | None = None,
        judge: Judge | None = None,
        taken: Sequence[str] = (),
        above: Sequence[str] = (),
        most: int = MOST_LABELS,
        longest: int = MOST_TOKENS,
    ) -> list[Name]:
        """A name for each group of texts. No group may be empty.

        `parents` gives each group's parent, which is an earlier group or TOP; by default all are siblings.
        `placed` is the corpus in its space, and lets meaning judge the phrases as well as their counts.
        `judge` is a transformer, which then has a say among the best few.
        `taken` are the labels of the top groups' other siblings, and `above` those of their ancestors.
        A group gets up to `most` labels, whose phrases have up to `longest` words.
        """
        if not groups:
            return []
        parents, ranker = parents or [TOP] * len(groups), fitted_ranker()
        sample = read_sample(self.corpus, self.roles, groups, parents)
        meanings = Meanings(placed, groups, parents) if placed else None
        # Two texts are read at a glance, and what else they share is mostly chance.
        counts = (sample.seats - 1).clip(1, most).tolist()

        def labels_around(terms: Ints) -> list[tuple[str, ...]]:
            if not len(terms):
                return [()] * len(groups)
            candidates = find_candidates(sample, terms, longest)
            wording, shortlists = (
                Wording(candidates, self.speller, self.bans),
                shortlists_of(candidates, meanings, ranker, merged=self._merged),
            )
            if judge:
                shortlists = judge.reordered(shortlists, groups, parents, wording, ranker.transformer)
            return Chooser(wording, taken=taken, above=above).labels(shortlists, parents, counts)

        labels = labels_around(sample.seeds)
        # Siblings or bans can take all the likely labels. Any word of the group's is then better than losing the group.
        is_lost = np.array([not own for own in labels]) & ((sample.parents == TOP) | bool(self.bans))
        if is_lost.any():
            spare = (sample.informative & is_lost[sample.entry_group]).nonzero()[0]
            labels = labels_around(np.union1d(sample.seeds, spare))
        return list(map(Name, labels, self._keywords(sample)))

    def keywords(self, groups: Sequence[Ints], parents: Sequence[int]) -> list[tuple[str, ...]]:
        """The words that set each group apart, for groups that have their labels already."""
        return self._keywords(read_sample(self.corpus, self.roles, groups, parents)) if groups else []

    def _keywords(self, sample: Sample) -> list[tuple[str, ...]]:
        keywords: list[list[str]] = [[] for _ in sample.seats]
        groups, tokens = sample.entry_group[sample.key_entries], sample.entry_token[sample.key_entries]
        for group, token in zip(groups.tolist(), tokens.tolist(), strict=True):
            keywords[group].append(self.speller.written(token, token))
        return [tuple(words) for words in keywords]
