"""All that has been worked out about chunks and forms. Only new ones are looked at as strings."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, compress, pairwise
from typing import Any, NamedTuple

import numpy as np

from subtopic.engine.maths.arrays import Bools, Ints, offsets, ranges, run_edges, run_starts
from subtopic.engine.text.chunks import Chunks, ChunkTable, split
from subtopic.engine.text.detection import traits_of
from subtopic.engine.text.memo import Lender
from subtopic.engine.text.numbering import Column, Numbering, numbered
from subtopic.engine.text.terms import read_forms
from subtopic.engine.text.tokens import BREAK, chunk_forms

KIND_BITS = 8  # A reading is a key's number followed by this many bits of kind.
_UNREAD = -1
_BLOCK = 2_000_000  # Characters split at a time, to bound the memory that the chunks take.
MOST_FORMS = 40_000  # Past this, a vocabulary is not kept for later requests.


class Known(NamedTuple):
    """How a vocabulary knows some forms."""

    numbers: Ints
    notes: dict[object, Any]  # What later stages have worked out, by those numbers. It lasts as long as they do.


@dataclass(frozen=True)
class Tokens:
    forms: list[str]  # The distinct forms; the first is BREAK.
    known: Known
    traits: Ints  # Of each form.
    form: Ints  # Each token's form. Every field ends in a BREAK.
    field_ends: Ints  # For each field of each text in turn, the place after its last token.


class Vocabulary:
    """What it answers never depends on what it has met before, but for the numbers it knows things by."""

    def __init__(self) -> None:
        self.keys = Numbering()
        self._forms, self._traits = Numbering(), Column()
        self._readings: defaultdict[str, Column] = defaultdict(Column)
        self._notes: dict[object, Any] = {}
        self._chunks = ChunkTable()  # How many forms a chunk has, if it is one or two; those forms; then breaks.
        self._form_numbers([BREAK])

    def is_full(self) -> bool:
        return max(len(self._forms), len(self.keys)) > MOST_FORMS

    def tokenise(self, fields: list[str]) -> Tokens:
        # A break goes first, to be form 0.
        blocks: list[Ints] = [np.zeros(1, np.int64)]
        ends, done = [np.zeros(0, np.int64)], 0
        for block in _blocks(fields):
            chunks = split(block)
            listed, starts, lengths = self._forms_of(chunks)
            lengths = lengths + chunks.closed
            blocks.append(listed.take(ranges(starts, lengths)))
            ends.append(done + lengths.cumsum().compress(chunks.ending_fields()))
            done += len(blocks[-1])
        forms, numbers, token_form = self._forms.renumbered(np.concatenate(blocks))
        return Tokens(forms, Known(numbers, self._notes), self._traits[numbers], token_form[1:], np.concatenate(ends))

    def readings(self, forms: Ints, language: str) -> Ints:
        """The key and kind that each of some distinct forms has in a language."""
        column = self._readings[language]
        column.extend(np.full(len(self._forms) - len(column), _UNREAD))
        unread = forms[column[forms] == _UNREAD]
        if len(unread):
            keys, kinds = read_forms(self._forms.items(unread), language)
            column[unread] = self.keys.add(keys)[0] << KIND_BITS | np.frombuffer(kinds, np.uint8)
        return column[forms]

    def _forms_of(self, chunks: Chunks) -> tuple[Ints, Ints, Ints]:
        """A list in which a break follows each chunk's forms; where those start, and how many they are."""
        keys = chunks.keys()
        rows, unknown = self._chunks.find(keys)
        listed, starts, lengths = rows.ravel(), np.arange(1, rows.size, 4), rows[:, 0].astype(np.int64)
        if not len(unknown):
            return listed, starts, lengths
        learnt, learnt_starts, lengths[unknown] = self._learn(*chunks.strings(unknown))
        starts[unknown] = len(listed) + learnt_starts
        listed, kept = np.concatenate([listed, learnt]), unknown.compress(lengths[unknown] <= 2)
        rows = np.zeros((len(kept), 4), np.int32)
        rows[:, 0], rows[:, 1], rows[:, 2] = lengths[kept], listed[starts[kept]], listed[starts[kept] + 1]
        self._chunks.keep(keys.take(kept, axis=0), rows)
        return listed, starts, lengths

    def _learn(self, chunks: list[str], plain: Bools) -> tuple[Ints, Ints, Ints]:
        """The same for new chunks, of which the plain ones are their own form."""
        words = list(compress(chunks, plain.tobytes()))
        distinct, other = numbered(list(compress(chunks, (~plain).tobytes())))
        forms = chunk_forms(distinct)
        lengths = np.ones(len(words) + len(forms), np.int64)
        lengths[len(words) :] = list(map(len, forms))
        starts, entry = offsets(lengths + 1), plain.cumsum() - 1
        entry[~plain] = len(words) + other
        listed = np.zeros(starts[-1], np.int32)
        listed[ranges(starts[:-1], lengths)] = self._form_numbers([*words, *chain.from_iterable(forms)])
        return listed, starts[entry], lengths[entry]

    def _form_numbers(self, forms: list[str]) -> Ints:
        numbers, new = self._forms.add(forms)
        if new:
            self._traits.extend(traits_of(new))
        return numbers


def _blocks(fields: list[str]) -> Iterator[list[str]]:
    block = np.fromiter(map(len, fields), np.int64, len(fields)).cumsum() // _BLOCK
    return (fields[start:end] for start, end in pairwise(run_edges(run_starts(block)).tolist()))


VOCABULARIES = Lender(Vocabulary, Vocabulary.is_full)
