"""Each group's possible labels: proposed, described and ranked."""

from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np

from subtopic.engine.labels.candidates import Candidates
from subtopic.engine.labels.features import features_of, meaning_features
from subtopic.engine.labels.meaning import Meanings
from subtopic.engine.labels.pairs import propose_pairs
from subtopic.engine.labels.proposals import Proposals, Shortlist
from subtopic.engine.labels.ranker import Ranker
from subtopic.engine.labels.subjects import propose_subjects
from subtopic.engine.maths.arrays import Floats, least_of_each, offsets
from subtopic.engine.meaning.space import LONGEST_LIST

# Some things that grades of single labels can't teach:
_BARE_WORD_PENALTY = 0.75  # Beside its members a word may do, but a reader who has only the label needs more.
_CUT = 0.55  # Of the feature, which it reaches when three uses in four go on into one and the same word.
_LAST_RESORT = 20  # A penalty that puts a label behind all others, whatever the ranker thinks of it.
_LOWEST_SUBJECT_SCORE = -1.5  # A wrong subject misleads more than a poor phrase, which the texts at least contain.
# An English list seldom lacks a phrase that does as well as a subject, and its reader can find that phrase in it.
_UNQUOTED_PENALTY = 0.4
_HIGHEST_SUBJECT_SCORE = 2  # Few get more, so none is sought beside a phrase that does.


def scored(
    candidates: Candidates, meanings: Meanings | None, ranker: Ranker, *, merged: bool
) -> Iterator[tuple[str, Proposals, Floats]]:
    """Each kind of label, with its proposals and their scores.

    Groups may be `merged` where the user fixed their number. Only then is a pair of phrases often better than one.
    """
    features, phrased = features_of(candidates), None
    if meanings:
        phrased = meanings.of(candidates)
        features |= meaning_features(candidates, meanings, phrased)
    scores = ranker.phrase.scores(features)
    is_cut = features["cuts a name or a compound"] > _CUT
    scores -= _LAST_RESORT * (is_cut | (features["inflected beside a plainer wording"] > 0))
    scores -= _BARE_WORD_PENALTY * features["one word"]
    yield "phrase", Proposals(range(len(candidates)), candidates.group, features), scores

    best = least_of_each(candidates.group, -scores)  # The best phrase of each group that has any.
    if merged:
        pairs = propose_pairs(candidates, best, features, scores, phrased)
        yield "pair", pairs, ranker.pair.scores(pairs.features)
    corpus = candidates.sample.corpus
    penalty = _UNQUOTED_PENALTY * (corpus.lexicon.languages.main == "en" and len(corpus) <= LONGEST_LIST)
    wanting = best[scores[best] < _HIGHEST_SUBJECT_SCORE - penalty]
    if meanings and (subjects := propose_subjects(candidates, wanting, features, meanings)):
        scores = ranker.subject.scores(subjects.features)
        yield "subject", subjects, scores - penalty - _LAST_RESORT * (scores < _LOWEST_SUBJECT_SCORE)


def shortlists_of(
    candidates: Candidates, meanings: Meanings | None, ranker: Ranker, *, merged: bool
) -> list[Shortlist]:
    _, kinds, scores_by_kind = zip(*scored(candidates, meanings, ranker, merged=merged), strict=True)
    proposals = list(chain.from_iterable(kind.each for kind in kinds))
    group, scores = np.concatenate([kind.group for kind in kinds]), np.concatenate(scores_by_kind)
    order = np.lexsort((-scores, group))
    ranked = list(zip(scores[order].tolist(), map(proposals.__getitem__, order.tolist()), strict=True))
    edges = offsets(np.bincount(group, minlength=len(candidates.sample.sizes)))
    return [ranked[start:end] for start, end in pairwise(edges.tolist())]
