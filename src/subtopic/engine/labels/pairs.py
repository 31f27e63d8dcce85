"""Labels of two phrases, such as "refunds and fees", for the groups that have two parts."""

import numpy as np

from subtopic.base.topics import TOP
from subtopic.engine.labels.candidates import Candidates
from subtopic.engine.labels.meaning import Phrased
from subtopic.engine.labels.proposals import Proposals
from subtopic.engine.labels.ranker import Features
from subtopic.engine.labels.sample import seat_counts
from subtopic.engine.maths.arrays import Floats, Ints

# Anything less is no part of its own, and isn't worth scoring.
_LEAST_MEMBERS = 2
_LEAST_SHARE = 0.2
_LEAST_NEW = 0.7  # Of the members with the second phrase, the share that lacks the first.
_MOST_WORDS = 5
_NEARLY_SYNONYMS = 0.4  # A cosine.


def propose_pairs(
    candidates: Candidates, best: Ints, phrases: Features, scores: Floats, phrased: Phrased | None
) -> Proposals:
    """Each top-level group's best phrase, with each phrase that names enough of the members which that leaves out."""
    sample, group, covered = candidates.sample, candidates.group, candidates.covered
    best = best[group[best].searchsorted(group)]  # (candidates,) The best of each one's group.
    added, seats = seat_counts(covered & ~covered[best]), sample.seats[group]
    words = candidates.is_word.sum(axis=0)
    is_part = (added >= _LEAST_MEMBERS) & (added >= _LEAST_SHARE * seats) & (added >= _LEAST_NEW * seat_counts(covered))
    is_part &= phrases["abbreviations"] + phrases["abbreviations"][best] == 0  # Not "loss and mln".
    second = (is_part & (words + words[best] <= _MOST_WORDS) & (sample.parents[group] == TOP)).nonzero()[0]
    # "Brown Pelican and pelican species" stutters.
    second = second[(candidates.entries[:, None, second] != candidates.entries[:, best[second]]).all(axis=(0, 1))]
    first, share_added = best[second], added[second] / seats[second]
    features = {
        "score of the first": scores[first],
        "score of the second": scores[second],
        "share with the first": candidates.coverage[first],
        "share that the second adds": share_added,
        "share with both": candidates.coverage[second] - share_added,
        "precision of the first": phrases["highest precision"][first],
        "precision of the second": phrases["highest precision"][second],
        "log members": np.log(seats[second]),
        "words": words[first] + words[second],
        "both are names": np.minimum(phrases["name"][first], phrases["name"][second]),
        "both are nouns": np.minimum(phrases["head is a noun"][first], phrases["head is a noun"][second]),
        "unlike in length": words[first] != words[second],
        "unlike in number": phrases["head is plural"][first] != phrases["head is plural"][second],
    }
    if phrased:
        alike = phrased.cosines_between(first, second)
        features |= {
            "cosine between them": alike,
            "synonyms": np.maximum(alike - _NEARLY_SYNONYMS, 0),
            "cosine of the second": phrases["cosine"][second],
            "meaning is known": np.ones(len(second)),
        }
    return Proposals(list(zip(first.tolist(), second.tolist(), strict=True)), group[second], features)
