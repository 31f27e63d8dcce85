"""Each group's possible labels: proposed, described and ranked."""

from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np

from subtopic.engine.labels.candidates import Candidates
from subtopic.engine.labels.features import features_of, meaning_features
from subtopic.engine.labels.meaning import Meanings
from subtopic.engine.labels.pairs import propose_pairs
from subtopic.engine.labels.proposals import Proposals, Shortlist
from subtopic.engine.labels.ranker import Ranker, weighted_sum
from subtopic.engine.labels.subjects import propose_subjects, subjects_of
from subtopic.engine.maths.arrays import Floats, offsets
from subtopic.engine.meaning.space import LONGEST_LIST

# Some things that grades of single labels can't teach:
_SHARING_PENALTY = 2  # A label should tell its topic from the siblings too.
_BARE_WORD_PENALTY = 1  # Beside its members a word may do, but a reader who has only the label needs more.
_FRAGMENT = 0.55  # Of the feature, which it reaches when three uses in four go on into one and the same name.
_FRAGMENT_PENALTY = 20  # No fragment comes before a whole phrase, whatever the ranker thinks of it.
_SUBJECT_PENALTY = 0.75  # A wrong subject misleads more than a poor phrase does, which the texts at least contain.
# An English list seldom lacks a phrase that does as well as a pair or a subject, and its reader can find that in it.
_UNQUOTED_PENALTY = 1.25


def scored(
    candidates: Candidates, meanings: Meanings | None, ranker: Ranker, *, merged: bool = False
) -> Iterator[tuple[Proposals, Floats]]:
    """The phrases, the pairs of phrases and any subjects, each with their scores.

    Groups may be `merged` where the user fixed their number. No single phrase is then to be expected.
    """
    features, phrased = features_of(candidates), None
    if meanings:
        phrased, subjects = meanings.of(candidates), subjects_of(meanings)
        features |= meaning_features(candidates, meanings, phrased, subjects)
    scores = weighted_sum(features, ranker.phrase)
    scores -= _FRAGMENT_PENALTY * (features["cuts a name"] > _FRAGMENT)
    scores -= _BARE_WORD_PENALTY * features["one word"]
    scores -= _SHARING_PENALTY * (1 - features["highest precision"])
    yield Proposals(range(len(candidates)), candidates.group, features), scores

    best, worst_first = np.full(len(candidates.sample.sizes), -1), scores.argsort()
    best[candidates.group[worst_first]] = worst_first  # The last one written stays.
    corpus = candidates.sample.corpus
    unquoted = _UNQUOTED_PENALTY * (
        corpus.lexicon.languages.main == "en" and len(corpus) <= LONGEST_LIST and not merged
    )
    pairs = propose_pairs(candidates, best, features, scores, phrased)
    yield pairs, weighted_sum(pairs.features, ranker.pair) - unquoted
    if meanings and (broad := propose_subjects(candidates, best, features, meanings, subjects)):
        yield broad, weighted_sum(broad.features, ranker.subject) - _SUBJECT_PENALTY - unquoted


def shortlists_of(
    candidates: Candidates, meanings: Meanings | None, ranker: Ranker, *, merged: bool
) -> list[Shortlist]:
    kinds, scores_by_kind = zip(*scored(candidates, meanings, ranker, merged=merged), strict=True)
    proposals = list(chain.from_iterable(kind.each for kind in kinds))
    group, scores = np.concatenate([kind.group for kind in kinds]), np.concatenate(scores_by_kind)
    order = np.lexsort((-scores, group))
    ranked = list(zip(scores[order].tolist(), map(proposals.__getitem__, order.tolist()), strict=True))
    edges = offsets(np.bincount(group, minlength=len(candidates.sample.sizes)))
    return [ranked[start:end] for start, end in pairwise(edges.tolist())]
