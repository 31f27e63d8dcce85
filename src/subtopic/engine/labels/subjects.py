"""Subjects, such as "Sport", for the groups whose members have a theme in common but no phrase.

Reports on football, tennis and skiing seldom say "sport", and any phrase of theirs would name only a few of them. So
each member votes for the subjects nearest to it, and a vote for "Tennis" is a vote for "Sport" too.
"""

import numpy as np

from subtopic.base.topics import TOP
from subtopic.engine.labels.candidates import Candidates
from subtopic.engine.labels.meaning import Meanings
from subtopic.engine.labels.proposals import Proposals
from subtopic.engine.labels.ranker import Features
from subtopic.engine.labels.subject_tree import subject_tree
from subtopic.engine.maths.arrays import Floats, Ints, offsets, ranges

_FEWEST_MEMBERS = 5
_MOST_COVERAGE = 0.6  # Where more of a group's members share a word, that word names it better.
_PROPOSED = 4  # For each group. The likeliest may be too narrow or too broad.
_SHARPNESS = 25  # A subject whose cosine is higher by 0.1 gets twelve times as much of a member's vote.


def propose_subjects(candidates: Candidates, best: Ints, phrases: Features, meanings: Meanings) -> Proposals | None:
    """The likeliest subjects of some top-level groups, if subjects have names in the texts' language.

    `best` has the best phrase of each group that wants a subject, and `phrases` the features of all phrases.
    """
    sample, tree = candidates.sample, subject_tree()
    language = sample.corpus.lexicon.languages.main
    coverage = phrases["share with its commonest word"]
    is_fit = (sample.sizes >= _FEWEST_MEMBERS) & (sample.parents == TOP)
    best = best[is_fit[candidates.group[best]] & (coverage[best] < _MOST_COVERAGE)]
    wanting = candidates.group[best]
    if language not in tree.names or not len(wanting):
        return None

    # What all texts share is put back, such as medicine in medical papers: a subject must be true of the members.
    of_all_texts = meanings.subjects @ meanings.space.means[1]
    seats = sample.seats[wanting]
    voters = sample.seated[ranges(offsets(sample.seats)[wanting], seats)]
    votes = _votes(meanings.texts[voters] @ meanings.subjects.T + of_all_texts, seats)  # (wanting, subjects)
    shares, nearness = tree.totals(votes), meanings.nearness[wanting]

    subject = (shares + nearness).argsort(axis=1)[:, -_PROPOSED:].ravel()  # (proposals,)
    row = np.arange(len(wanting)).repeat(_PROPOSED)
    group, share = wanting[row], shares[row, subject]
    features = {
        "share of the votes": np.sqrt(share),
        "share without narrower subjects": votes[row, subject],
        "part of one narrower subject": (shares[row] * (tree.broader == subject[:, None])).max(axis=1) / share,
        "subjects above it": tree.depth[subject],
        "log subjects within it": np.log(tree.breadth[subject]),
        "cosine": nearness[row, subject],
        "lag behind the nearest": nearness.max(axis=1)[row] - nearness[row, subject],
        "cosine with all texts": of_all_texts[subject],
        "cohesion": meanings.cohesion[group],
        "share with a word of the best phrase": coverage[best[row]],
        "the best phrase is a name": phrases["name"][best[row]],
        "log members": np.log(sample.seats[group]),
        "there is a query": phrases["there is a query"][best[row]],
        "in English": np.full(len(group), language == "en"),
    }
    return Proposals([tree.names[language][each] for each in subject.tolist()], group, features)


def _votes(cosines: Floats, seats: Ints) -> Floats:
    """From (voters, subjects) to (groups, subjects): each subject's share of a group's votes."""
    votes = np.exp(_SHARPNESS * cosines)
    votes /= votes.sum(axis=1, keepdims=True)
    shares: Floats = np.add.reduceat(votes, offsets(seats)[:-1]) / seats[:, None]
    return shares
