"""From the places where a phrase is used to the label that a reader sees."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from subtopic.engine.labels.sample import USUALLY
from subtopic.engine.maths.arrays import Ints
from subtopic.engine.text.corpus import Corpus
from subtopic.engine.text.grammar import NEGATOR, PARTICLE, POSSESSIVE, roles_by_form
from subtopic.engine.text.languages import lower
from subtopic.engine.text.negation import negator_distances
from subtopic.engine.text.stemming import without_particle
from subtopic.engine.text.terms import NUMBER, STOP, without_accents
from subtopic.engine.text.tokens import forms_in, spelled, word_of

# What a label says, whatever its case, accents, inflections, word order, stop words and query words.
# Numbers count only where there is nothing else, as in "Fahrenheit 451" for the query "fahrenheit".
LabelKey: TypeAlias = frozenset[str]
Span: TypeAlias = Sequence[int]  # The places of a first token and of a last.

NEGATED = "¬"  # In a key.
MOST_SPANS = 8  # Enough to see how a phrase is usually written.
_MOST_SPELLINGS = 3
_MOST_LOOKED_AT = 20  # Uses of a word, to see how it is written.
_LONGEST_ACRONYM = 3  # In a text of capitals, a longer word is taken for an ordinary one.
_TITLE_WITH_SUBTITLE = re.compile(r"(?<!\S)(?:[A-Z]\w{1,30} ){0,2}[A-Z]\w{1,30}: The(?: [A-Z]\w+){1,3}")


class Speller:
    """Spells phrases as the texts do."""

    def __init__(self, corpus: Corpus, form_roles: Ints) -> None:
        self._corpus, self._roles = corpus, roles_by_form(corpus.lexicon.languages.main)
        # Labels are settled one at a time, and a memoryview gives single numbers far quicker than an array does.
        self._form, self._term, self._text = corpus.token_form.data, corpus.token_term.data, corpus.token_text.data
        self._role, self._kind = form_roles.data, corpus.term_kind.data
        self._indexed, self._negator_distance = corpus.indexed.data, negator_distances(corpus, form_roles).data
        self._quiet_forms: dict[int, str] = {}

    def key(self, spans: Sequence[Span]) -> LabelKey:
        """The key of the phrase at these places."""
        (first, last), terms = spans[0], self._corpus.terms
        words = [without_accents(terms[term]) for term in self._term[first : last + 1] if self._indexed[term]]
        words = words or [terms[term] for term in self._term[first : last + 1] if self._kind[term] == NUMBER]
        is_negated = any(self._negator_distance[first + 1 : last + 1]) or self._negated(_some(spans))
        return frozenset([*words, NEGATED] if is_negated else words)

    def key_of(self, label: str) -> LabelKey:
        """The key of a label that is already spelled."""
        lexicon = self._corpus.lexicon
        keys = [key for key in lexicon.keys(label) if key[:1] not in " ^" and key not in lexicon.query_keys]
        words = [without_accents(key) for key in keys if not key.isdigit()] or keys
        negation = [NEGATED for form in forms_in(label) if self._roles.get(form) == NEGATOR]
        return frozenset([*negation, *words])

    def spell(self, spans: Sequence[Span]) -> str | None:
        """The phrase at these places as it is usually written, or None if it is boilerplate or only the query."""
        (first, last), lexicon, spans = spans[0], self._corpus.lexicon, _some(spans)
        terms = tuple(self._corpus.terms[term] for term in self._term[first : last + 1])
        if len(terms) > 1 and lexicon.holds_boilerplate(terms):
            return None
        label = self._usual_spelling(self._negated(spans) or self._with_particle(spans) or spans)
        if not label.isascii() and lexicon.query_words.issuperset(without_accents(lower(label)).split()):
            return None
        return self._with_subtitle(label, spans)

    def written(self, first: int, last: int) -> str:
        """The tokens between two places, but for the writer's "my" or "your", and without shouting."""
        forms = [self._corpus.forms[form] for form in self._form[first : last + 1]]
        loud = sum(map(str.isupper, forms))
        if loud > 1 or (loud and self._is_shouted(first)):
            forms = list(map(self._quiet_form, self._form[first : last + 1]))
        if len(forms) > 2:
            forms = [form for form in forms if self._roles.get(form) != POSSESSIVE or form.istitle()]
        return without_particle(spelled(forms))

    def _negated(self, spans: Sequence[Span]) -> list[Span]:
        """The spans from their negators on, if most have one. The plainest win: "not happy" over "not so happy"."""
        distance = self._negator_distance
        distances = [distance[first] for first, _ in spans if distance[first]]
        if len(distances) < USUALLY * len(spans):
            return []
        least = min(distances)
        return [(first - least, last) for first, last in spans if distance[first] == least]

    def _with_particle(self, spans: Sequence[Span]) -> list[Span]:
        """The spans with the "up" of "top up", if most have one."""
        longer: list[Span] = [
            (first, last + 1) for first, last in spans if self._role[self._form[last + 1]] == PARTICLE
        ]
        return longer if len(longer) >= max(2, USUALLY * len(spans)) else []

    def _usual_spelling(self, spans: Sequence[Span]) -> str:
        by_forms: dict[bytes, list[Span]] = {}
        for first, last in spans:
            by_forms.setdefault(self._form[first : last + 1].tobytes(), []).append((first, last))
        if len(by_forms) == 1:
            return self.written(*spans[0])
        counts: dict[str, int] = {}
        for same in sorted(by_forms.values(), key=len, reverse=True)[:_MOST_SPELLINGS]:
            text = self.written(*same[0])
            counts[text] = counts.get(text, 0) + len(same)
        return max(counts, key=lambda text: counts[text] * _legibility(text))

    def _with_subtitle(self, label: str, spans: Sequence[Span]) -> str:
        """The whole of a name such as "Magic: The Gathering", which no phrase holds, if the label is mostly in one."""
        if label.islower():
            return label
        texts = ("\n".join(self._corpus.texts[self._text[first]]) for first, _ in spans)
        found = (_TITLE_WITH_SUBTITLE.search(text) for text in texts if ": The " in text)
        titles = [title[0] for title in found if title and label in title[0]]
        if 2 * len(titles) < max(len(spans), 3):
            return label
        title, count = Counter(titles).most_common(1)[0]
        return title if count > 1 else label

    def _is_shouted(self, place: int) -> bool:
        text = self._text[place]
        return _shouts(self._corpus.texts[text][self._corpus.field_ends[text].searchsorted(place, "right")])

    def _quiet_form(self, form: int) -> str:
        """How a form in capitals is usually written where nobody shouts. Stop words have no capitals."""
        corpus, shouted = self._corpus, self._corpus.forms[form]
        if not shouted.isupper():
            return shouted
        if corpus.form_kind[form] & STOP:
            return lower(shouted)
        if form not in self._quiet_forms:
            places = (corpus.token_term == corpus.form_term[form]).nonzero()[0][:_MOST_LOOKED_AT].tolist()
            uses = ((place, corpus.forms[self._form[place]]) for place in places)
            quiet = [each for place, each in uses if lower(each) == lower(shouted) and not self._is_shouted(place)]
            otherwise = shouted if len(word_of(shouted)) <= _LONGEST_ACRONYM else lower(shouted)
            self._quiet_forms[form] = max(quiet, key=quiet.count, default=otherwise)
        return self._quiet_forms[form]


def _shouts(field: str) -> bool:
    return field.isupper() and " " in field


def _some(spans: Sequence[Span]) -> Sequence[Span]:
    return spans[:: 1 + len(spans) // MOST_SPANS]


def _legibility(spelling: str) -> float:
    """Possessives, participles and capitals are chosen only when the texts hardly write the phrase otherwise."""
    if spelling.endswith(("'s", "’s")):
        return 0.1
    if spelling.endswith("ed"):
        return 0.5
    return 0.3 if spelling.isupper() and len(spelling) > 5 else 1.0 + 0.01 * (not spelling.islower())
