"""From a proposal to what it says, and to its text."""

from dataclasses import dataclass

from subtopic.engine.labels.bans import Bans
from subtopic.engine.labels.candidates import Candidates
from subtopic.engine.labels.proposals import Proposal
from subtopic.engine.labels.spelling import LabelKey, Speller
from subtopic.engine.text.grammar import conjoined


@dataclass(frozen=True)
class Wording:
    candidates: Candidates
    speller: Speller
    bans: Bans

    def keys(self, proposal: Proposal) -> list[LabelKey]:
        """What each of its parts says."""
        if isinstance(proposal, int):
            return [self.speller.key(self.candidates.spans(proposal))]
        if isinstance(proposal, str):
            return [self.speller.key_of(proposal)]
        return [key for phrase in proposal for key in self.keys(phrase)]

    def text(self, proposal: Proposal) -> str | None:
        """None if it can't be a label: it is boilerplate, say, or banned."""
        if isinstance(proposal, int):
            text = self.speller.spell(self.candidates.spans(proposal))
        elif isinstance(proposal, str):
            text = proposal
        else:
            first, second = map(self.text, proposal)
            text = first and second and conjoined(first, second, self.candidates.sample.corpus.lexicon.languages.main)
        if text and self.bans:
            coverage = self.candidates.coverage.item(proposal) if isinstance(proposal, int) else 1
            return None if self.bans.refuse(text, frozenset().union(*self.keys(proposal)), coverage) else text
        return text
