"""Parting short answers that negate each other.

"Satisfied" and "Not satisfied" have the same subject, so every algorithm groups them, but no label is true of both.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from subtopic.engine.algorithms.groups import Group, Job
from subtopic.engine.algorithms.naming import labelled
from subtopic.engine.labels.spelling import NEGATED
from subtopic.engine.maths.arrays import Bools, Ints, gaps
from subtopic.engine.text.negation import negator_distances, without_negating_prefixes
from subtopic.engine.text.terms import without_accents
from subtopic.engine.text.word_classes import word_classes

_SHORT_ANSWER = 10  # Tokens, with the breaks.
_SURELY_A_NOUN = 0.75
# "No refund yet" is still about refunds, and "can't transfer" among long requests about transfers. A denial is an
# answer of its own where the group consists of such answers and the word is no noun, or where many give it.
_MOSTLY_ANSWERS = 0.5
_LEAST_SHARE_OTHERWISE = 0.2


class _Words(NamedTuple):
    """Some words of the short answers. Each array has the shape (words,)."""

    token: Ints
    text: Ints
    stem: Ints  # The term without a prefix that negates it: "satisfied" for "dissatisfied".
    negated: Bools  # By a negator or by a prefix, but not by both.

    def where(self, chosen: Bools) -> "_Words":
        return _Words._make(each[chosen] for each in self)

    def disputed(self) -> "_Words":
        """Those whose stem is negated in some places, and not in others."""
        denials = np.bincount(self.stem, self.negated)[self.stem]
        return self.where((denials > 0) & (denials < np.bincount(self.stem)[self.stem]))


def with_opposites_apart(job: Job, groups: list[Group]) -> list[Group]:
    """The groups, at every level, with two in place of each whose label some of its short answers contradict."""
    corpus = job.corpus
    is_short = gaps(corpus.text_starts) <= _SHORT_ANSWER
    tokens = (is_short[corpus.token_text] & corpus.indexed[corpus.token_term]).nonzero()[0]
    if not len(tokens):
        return groups
    stem = without_negating_prefixes(corpus, corpus.token_term[tokens])
    negated = (negator_distances(corpus, job.labeller.roles)[tokens] > 0) ^ (stem != corpus.token_term[tokens])
    words = _Words(tokens, corpus.token_text[tokens], stem, negated).disputed()
    return _apart(job, groups, words, ()) if len(words.token) else groups


def _apart(job: Job, groups: Sequence[Group], words: _Words, above: tuple[str, ...]) -> list[Group]:
    done: list[Group] = []
    pending = [group for group in groups if group.labels]
    while pending:
        group = pending.pop()
        against = _contradicting(job, group, words)
        if against is None:
            done.append(replace(group, children=tuple(_apart(job, group.children, words, (*above, group.labels[0])))))
        else:
            is_against = _marked(job, against)
            parts = [_only(job, group, ~is_against), _only(job, replace(group, children=()), is_against)]
            taken = [other.labels[0] for other in done + pending]
            pending += [part for part in labelled(job, parts, taken=taken, above=above) if part.labels]
    return done[::-1]


def _contradicting(job: Job, group: Group, words: _Words) -> Ints | None:
    """The members that say the opposite of a word in the group's label, if there are any."""
    corpus = job.corpus
    words = words.where(_marked(job, group.members)[words.text]).disputed()
    if not len(words.token):
        return None
    key = job.labeller.speller.key_of(group.labels[0])
    stems = dict(zip(corpus.token_term[words.token].tolist(), words.stem.tolist(), strict=True))
    for term, stem in stems.items():
        if without_accents(corpus.terms[term]) not in key:
            continue
        uses = words.where(words.stem == stem)
        agrees = uses.negated == ((NEGATED in key) != (term != stem))
        agreeing = np.unique(uses.text[agrees])
        against = np.setdiff1d(uses.text[~agrees], agreeing)
        size, sides = corpus.copies[group.members].sum(), [corpus.copies[side].sum() for side in (agreeing, against)]
        is_an_answer = sum(sides) >= _MOSTLY_ANSWERS * size and not _is_noun(job, uses.token)
        if min(sides) > (0 if is_an_answer else max(1, _LEAST_SHARE_OTHERWISE * size)):
            return against
    return None


def _is_noun(job: Job, tokens: Ints) -> bool:
    classes = word_classes(job.corpus, job.labeller.roles, job.corpus.token_form[tokens])
    return bool(classes.noun.min() >= _SURELY_A_NOUN)


def _marked(job: Job, texts: Ints) -> Bools:
    marks = np.zeros(len(job.corpus), bool)
    marks[texts] = True
    return marks


def _only(job: Job, group: Group, texts: Bools) -> Group:
    """The group and its sub-topics with only the marked texts, which are also its seeds."""
    kept, copies = texts[group.members], job.corpus.copies
    children = (child for child in group.children if texts[child.members].any())
    return replace(
        group,
        members=group.members[kept],
        memberships=group.memberships[kept],
        core=group.core[kept],
        score=group.score * float(copies[group.members[kept]].sum() / copies[group.members].sum()),
        children=tuple(_only(job, child, texts) for child in children),
        seeds=(group.members[kept],),
    )
