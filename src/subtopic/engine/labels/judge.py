"""A transformer's opinion of the few best proposals. It reads a label as a whole, which a word table can't."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter

import numpy as np

from subtopic.base.options.semantic import TextEncoder
from subtopic.engine.labels.meaning import centres_of
from subtopic.engine.labels.proposals import Shortlist
from subtopic.engine.labels.wording import Wording
from subtopic.engine.maths.arrays import Floats, Ints, membership_matrix, unit_rows

JUDGED = 6  # Proposals for each group.


@dataclass(frozen=True)
class Judge:
    encode: TextEncoder
    text_vectors: Floats  # (texts, dimensions), from the same encoder.

    def cosines(self, labels: list[list[str]], groups: Sequence[Ints], parents: Sequence[int]) -> list[Floats]:
        """For each group, the cosines of its labels with what sets its texts apart."""
        texts = self.text_vectors.astype(np.float32)
        centres = centres_of(membership_matrix(groups, len(texts)) @ (texts - texts.mean(axis=0)), parents)
        distinct = list(dict.fromkeys(chain.from_iterable(labels)))
        vectors = dict(zip(distinct, unit_rows(np.asarray(self.encode(distinct), np.float32)), strict=True))
        return [np.array([vectors[label] @ centres[group] for label in own]) for group, own in enumerate(labels)]

    def reordered(
        self,
        shortlists: list[Shortlist],
        groups: Sequence[Ints],
        parents: Sequence[int],
        wording: Wording,
        weight: float,
    ) -> list[Shortlist]:
        """The shortlists, with the cosines of their first proposals added to the scores, in this weight."""
        labels = [[wording.text(proposal) or "" for _, proposal in each[:JUDGED]] for each in shortlists]
        cosines = self.cosines(labels, groups, parents)
        # No score falls, so the proposals that weren't judged stay behind.
        rises = [(weight * (own - own.min(initial=1))).tolist() for own in cosines]
        return [
            _best_first([(score + rise, proposal) for (score, proposal), rise in zip(each, own, strict=False)])
            + each[JUDGED:]
            for each, own in zip(shortlists, rises, strict=True)
        ]


def _best_first(shortlist: Shortlist) -> Shortlist:
    return sorted(shortlist, key=itemgetter(0), reverse=True)
