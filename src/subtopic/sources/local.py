"""A file or folder, searched with tantivy.

Texts are cut into terms as they are for clustering, so every language that can be clustered can be searched. Tantivy
sees only the terms' numbers, and never parses a query.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import Any

import tantivy
from tantivy import Occur, Query

from subtopic.base.documents import Documents, gather
from subtopic.base.errors import LimitError
from subtopic.engine.maths.arrays import offsets
from subtopic.engine.text.cleaning import clean
from subtopic.engine.text.detection import detect
from subtopic.engine.text.distinct import distinct_texts
from subtopic.engine.text.languages import language_of, lower
from subtopic.engine.text.lexicon import Lexicon
from subtopic.engine.text.numbering import numbered
from subtopic.engine.text.terms import STOP, term_reader, without_accents
from subtopic.engine.text.tokens import LONGEST_WORD, Tokens, forms_in, tokenise, word_of
from subtopic.readers import read
from subtopic.sources.base import check_search, with_vectors
from subtopic.sources.query import operator_warnings, parts
from subtopic.writers.terminal import counted

# Where words run together, or carry their particles as in Korean, a query and a text may be cut in different places.
# So such words are indexed letter by letter, and found as phrases.
_BY_LETTER = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff66-\uff9f"
                        "\U00020000-\U0003134f]")  # fmt: skip
_WITHIN_WORD = re.compile(r"[-‐‑./&_<>'’]")
_NO_WORD = re.compile(rf"@|://|(?<=www)\.|\b([0-9A-Za-z]{{{LONGEST_WORD}}})")
_MOST_QUOTED_WORDS = 50  # Each costs a pass over all the places of its word.
_FEW = 10  # Fewer hits are too few to group.
_NO_TOKEN = "none"
_WRITER_BYTES = 100_000_000


class LocalFile:
    """Reads and indexes the file once, in memory."""

    def __init__(
        self,
        path: str,
        *,
        fields: Sequence[str],
        vectors: str,
        sheet: str,
        header: bool | None,
        header_row: int | None,
        encoding: str,
    ) -> None:
        found = read(path, sheet=sheet or None, header=header_row or header, encoding=encoding or None)
        documents, layout = gather(found, fields or None)
        self._documents, self._vectors = replace(documents, layout=layout), vectors
        distinct = distinct_texts(documents.records, layout)
        self._positions = distinct.by_text
        self._starts = offsets(distinct.copies)
        self._fields = [f"field{number}" for number in range(len(layout.fields))]
        # Not a Corpus, which leaves out boilerplate: that can be searched for too.
        tokens = tokenise(list(map(_as_words, chain.from_iterable(distinct.texts))), len(self._fields))
        lexicon = Lexicon(detect(tokens))
        keys, form_term = numbered(lexicon.read(tokens.forms)[0])
        self._languages = lexicon.languages.present
        self._by_key = {key: str(term) for term, key in enumerate(keys)}
        terms = dict(zip(tokens.forms, map(str, form_term.tolist()), strict=True))
        self._by_spelling, self._by_piece = _terms_by_spelling(terms)
        index = _index(_written(tokens, terms), distinct.copies.tolist(), self._fields)
        self._schema, self._searcher = index.schema, index.searcher()

    def search(self, query: str, limit: int) -> Documents:
        """The records that hold every word and phrase, ranked by BM25. Words such as "the" may be missing.

        If they are few, those that hold the phrases and only some of the words follow, with a warning.
        """
        check_search(query, limit)
        runs = [run for part in parts(query) for run in _runs(part)]
        if sum(len(run) for run in runs if len(run) > 1) > _MOST_QUOTED_WORDS:
            raise LimitError(f"the query's phrases are past the limit of {_MOST_QUOTED_WORDS} words")
        needed = [run for run in runs if len(run) > 1 or not self._is_function_word(run[0])] or runs
        clauses = [(Occur.Must if run in needed else Occur.Should, self._holding(run)) for run in runs]
        every = Query.boolean_query(clauses)
        records = self._best(every, limit)
        warnings = self._documents.warnings + operator_warnings(query, "a file is searched for all the words")
        if len(records) < min(limit, _FEW):
            some = [(Occur.Must if len(run) > 1 else Occur.Should, self._holding(run)) for run in needed]
            if others := self._best(Query.boolean_query([*some, (Occur.MustNot, every)]), limit - len(records)):
                holders = f"only {counted(len(records), 'document')}" if records else "no document"
                warnings += (f"found {holders} with all the words, so the hits include {len(others):,} with only some",)
                records += others
        total = int(self._searcher.aggregate(every, {"records": {"sum": {"field": "copies"}}})["records"]["value"])
        hits = replace(self._documents, records=records, query=query, warnings=warnings, total=max(total, len(records)))
        return with_vectors(hits, self._vectors)

    def _best(self, query: Query, limit: int) -> list[dict[str, Any]]:
        hits = self._searcher.search(query, int(limit), count=False).hits
        texts = [self._searcher.doc(address)["text"][0] for _, address in hits]
        positions = (place for text in texts for place in self._positions[self._starts[text] : self._starts[text + 1]])
        return [dict(self._documents[int(position)]) for position in islice(positions, limit)]

    def _is_function_word(self, form: str) -> bool:
        word = lower(word_of(form))
        return any(
            word in language_of(code).function_words and term_reader(code)[form][1] & STOP for code in self._languages
        )

    def _holding(self, forms: list[str]) -> Query:
        """Matches a text that has these words in a row, in any field."""
        places = [tokens for form in forms for tokens in self._tokens(form)]
        if len(places) == 1:
            # Not in a phrase, whose pattern couldn't hold the thousands of words that a piece such as `com` is in.
            tokens = sorted(self._by_piece.get(_folded(word_of(forms[0])), set()).union(places[0]))
            queries = [Query.term_query(self._schema, field, token) for field in self._fields for token in tokens]
        else:
            patterns: list[str | tuple[int, str]] = ["|".join(tokens) for tokens in places]
            queries = [Query.regex_phrase_query(self._schema, field, patterns) for field in self._fields]
        return Query.disjunction_max_query(queries, 0.3)

    def _tokens(self, form: str) -> list[list[str]]:
        """For each place that a word takes in the index, the tokens that may stand there."""
        if _BY_LETTER.match(form):
            return [[token] for token in _letters(form)]
        keys = [term_reader(code)[form][0] for code in self._languages]
        terms = {self._by_key[key] for key in keys if key in self._by_key}
        return [sorted(terms | self._by_spelling.get(_folded(word_of(form)), set())) or [_NO_TOKEN]]


def _as_words(text: str) -> str:
    """Clustering ignores addresses and hashes, but people search for them. In pieces, they are words."""
    return _NO_WORD.sub(r"\1 ", text)


def _runs(part: str) -> list[list[str]]:
    """The words that must stand in a row: all of a phrase's, or else each alone."""
    forms = forms_in(_as_words(clean(part)))
    return [forms] if forms and " " in part else [[form] for form in forms]


def _folded(word: str) -> str:
    return without_accents(lower(word)).casefold()


def _letters(form: str) -> list[str]:
    return [f"u{ord(letter)}" for letter in word_of(form)]


def _terms_by_spelling(terms: dict[str, str]) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """By whole words, so that `zurich` finds Zürich in any language, and by pieces, so that `covid` finds COVID-19."""
    wholes, pieces = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for form, term in terms.items():
        word = _folded(word_of(form))
        wholes[word].add(term)
        for piece in set(_WITHIN_WORD.split(word)) - {word}:
            pieces[piece].add(term)
    return wholes, pieces


def _written(tokens: Tokens, terms: dict[str, str]) -> Iterator[str]:
    """Each field of each text in turn, as the index holds it."""
    forms = [" ".join(_letters(form)) if _BY_LETTER.match(form) else form and term for form, term in terms.items()]
    for start, end in pairwise([0, *tokens.field_ends.ravel().tolist()]):
        yield " ".join(map(forms.__getitem__, tokens.form[start:end].tolist()))


def _index(written: Iterator[str], copies: list[int], fields: list[str]) -> tantivy.Index:
    builder = tantivy.SchemaBuilder().add_integer_field("text", stored=True).add_integer_field("copies", fast=True)
    for field in fields:
        builder.add_text_field(field, tokenizer_name="whitespace")
    index = tantivy.Index(builder.build())
    writer = index.writer(_WRITER_BYTES, num_threads=1)  # One thread keeps the order of ties the same in every run.
    for text, count in enumerate(copies):
        document = tantivy.Document()
        document.add_integer("text", text)
        document.add_integer("copies", count)
        for field in fields:
            document.add_text(field, next(written))
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return index
