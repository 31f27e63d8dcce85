"""The tolerance rough set model of a collection, in the collection's own words."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, Self

import numpy as np
from scipy import sparse

from subtopic.base.documents import check_query, gather
from subtopic.base.errors import SubtopicError, whole_number
from subtopic.engine.maths import rough_sets
from subtopic.engine.maths.arrays import Ints, Sparse, count_matrix, gaps, rows_matrix
from subtopic.engine.text.corpus import Corpus, build_corpus
from subtopic.engine.text.distinct import distinct_texts
from subtopic.engine.text.languages import given_language
from subtopic.engine.text.stemming import without_particle
from subtopic.engine.text.tokens import spelled


@dataclass(frozen=True, repr=False, eq=False)
class ToleranceModel:
    """Terms, each tolerant of those that share at least `theta` documents with it (Nguyen and Ho, sections 2 and 3).

    Build one with `from_documents` or `from_terms`.
    """

    theta: int
    terms: tuple[str, ...]
    """The vocabulary, in the order of the matrices' columns."""
    _counts: Sparse  # Distinct texts × terms.
    _row_of: Ints  # For each document, its row of counts, or -1 if it is blank.
    _spelling: Callable[[str], str] = str  # From any form of a word to its entry in `terms`.

    def __post_init__(self) -> None:
        object.__setattr__(self, "theta", whole_number("theta", self.theta, least=1))

    @classmethod
    def from_documents(
        cls,
        documents: Iterable[Any],
        *,
        theta: int = 5,
        query: str | None = None,
        language: str | None = None,
        fields: Sequence[str] | None = None,
        min_word_df: int = 2,
    ) -> Self:
        """The model of documents as `cluster` reads them: stemmed, without stop words, numbers or the query's words.

        Identical documents count once. Words found in fewer than `min_word_df` are left out.
        """
        least = whole_number("min_word_df", min_word_df, least=1)
        check_query(query)
        records, layout = gather(documents, fields)
        distinct = distinct_texts(records.records, layout)
        corpus = build_corpus(
            distinct.texts,
            distinct.copies,
            layout,
            language=given_language(language),
            query=records.query if query is None else query,
        )
        kept = np.flatnonzero(corpus.text_frequency >= least)
        words = _usual_spellings(corpus, kept)
        word_of = {corpus.terms[term]: word for term, word in zip(kept.tolist(), words, strict=True)}
        lexicon = corpus.lexicon

        def spelling(word: str) -> str:
            return word_of.get(" ".join(lexicon.keys(word)), word)

        return cls(theta, words, corpus.counts[:, kept], distinct.text_of, spelling)

    @classmethod
    def from_terms(cls, documents: Iterable[Iterable[str]], *, theta: int = 5) -> Self:
        """The model of documents given as lists of terms, which are taken exactly as they are."""
        if isinstance(documents, str) or not isinstance(documents, Iterable):
            raise SubtopicError(f"documents must be lists of terms, not {type(documents).__name__}")
        lists = [_term_list(terms, f"document {position}") for position, terms in enumerate(documents)]
        terms = tuple(sorted(set(chain.from_iterable(lists))))
        column = {term: number for number, term in enumerate(terms)}
        positions = np.arange(len(lists))
        columns = np.array([column[term] for term in chain.from_iterable(lists)], np.intp)
        counts = count_matrix(positions.repeat([len(each) for each in lists]), columns, (len(lists), len(terms)))
        return cls(theta, terms, counts, positions)

    def with_theta(self, theta: int) -> Self:
        """The model of the same documents for another threshold."""
        return replace(self, theta=theta)

    def tolerance_class(self, term: str) -> frozenset[str]:
        """The term, and those that share at least θ documents with it."""
        return self.upper([term])

    def membership(self, term: str, terms: Iterable[str]) -> float:
        """Rough membership: the share of the term's class that lies among `terms`."""
        return float(rough_sets.rough_membership(self._set(terms), self._relation)[0, self._column(term)])

    def lower(self, terms: Iterable[str], times: int = 1) -> frozenset[str]:
        """The lower approximation: the terms whose whole class lies among `terms`."""
        inside = self._set(terms)
        for _ in range(min(whole_number("times", times, least=0), inside.nnz)):
            inside = rough_sets.lower_approximation(inside, self._relation)
        return self._words(inside)

    def upper(self, terms: Iterable[str], times: int = 1) -> frozenset[str]:
        """The upper approximation: the terms whose class meets `terms`."""
        times = whole_number("times", times, least=0)
        return self._words(rough_sets.upper_approximation(self._set(terms), self._relation, times))

    def matrix(self, *, enriched: bool = True, times: int = 1) -> Sparse:
        """documents × terms, as a SciPy sparse array. Each row has length 1, or is empty; products are cosines."""
        return self._vectors(self._row_of, times if enriched else 0)

    def vector(self, position: int, *, enriched: bool = True, times: int = 1) -> dict[str, float]:
        """The weights of one document's terms, the heaviest first."""
        if not len(self._row_of):
            raise SubtopicError("the model has no documents")
        position = whole_number("position", position, least=0, most=len(self._row_of) - 1)
        row = self._vectors(self._row_of[[position]], times if enriched else 0)
        weights = zip((self.terms[column] for column in row.indices), row.data.tolist(), strict=True)
        return dict(sorted(weights, key=lambda pair: (-pair[1], pair[0])))

    def classes_table(self) -> str:
        """The paper's Table 1: each term that tolerates another, with its class and its document frequency."""
        relation, frequency = self._relation, np.bincount(self._counts.indices, minlength=len(self.terms))

        def commonest_first(columns: Ints) -> list[int]:
            return sorted(columns.tolist(), key=lambda column: (-frequency[column], self.terms[column]))

        rows = [("Term", "Documents", "Tolerance class")]
        for term in commonest_first(np.flatnonzero(gaps(relation.indptr) > 1)):
            members = commonest_first(relation.indices[relation.indptr[term] : relation.indptr[term + 1]])
            rows.append((self.terms[term], str(frequency[term]), ", ".join(self.terms[each] for each in members)))
        return _table(rows)

    def vector_table(self, position: int, *, times: int = 1) -> str:
        """The paper's Table 2: a document's weights before and after enrichment."""
        before, after = self.vector(position, enriched=False), self.vector(position, times=times)
        rows = [
            (term, f"{before[term]:.4f}" if term in before else "", f"{weight:.4f}") for term, weight in after.items()
        ]
        return _table([("Term", "Original", "Enriched"), *rows])

    def __repr__(self) -> str:
        return f"<ToleranceModel: {len(self._row_of):,} documents, {len(self.terms):,} terms, theta {self.theta}>"

    @cached_property
    def _relation(self) -> Sparse:
        return rough_sets.tolerance_relation(self._counts, self.theta)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    def _column(self, word: str) -> int:
        if not isinstance(word, str):
            raise SubtopicError(f"a term must be text, not {type(word).__name__}")
        term = word if word in self._columns else self._spelling(word)
        if term not in self._columns:
            raise SubtopicError(f"{word!r:.60} is not among the model's {len(self.terms):,} terms")
        return self._columns[term]

    def _set(self, terms: Iterable[str]) -> Sparse:
        columns = np.unique([self._column(term) for term in _term_list(terms, "terms")])
        return rows_matrix(np.zeros(len(columns), np.intp), columns, shape=(1, len(self.terms)))

    def _words(self, terms: Sparse) -> frozenset[str]:
        return frozenset(self.terms[column] for column in terms.indices)

    def _vectors(self, rows: Ints, times: int) -> Sparse:
        idf = rough_sets.inverse_frequency(self._counts)
        # A blank document's row, -1, is the empty one added here.
        counts = sparse.vstack([self._counts, self._set([])], format="csr")[rows]
        vectors = rough_sets.plain_vectors(counts, idf)
        if times := whole_number("times", times, least=0):
            upper = rough_sets.upper_approximation(counts, self._relation, times)
            vectors = rough_sets.enriched_vectors(vectors, upper, idf)
        return rough_sets.kept_entries(vectors, vectors.data > 0)


def _term_list(terms: Any, place: str) -> list[str]:
    listed: list[Any] = list(terms) if isinstance(terms, Iterable) and not isinstance(terms, str) else [None]
    if not all(isinstance(term, str) for term in listed):
        raise SubtopicError(f"{place} must be a list of texts, not {terms!r:.60}")
    return listed


def _usual_spellings(corpus: Corpus, terms: Ints) -> tuple[str, ...]:
    rarest_first = np.argsort(np.bincount(corpus.token_form, minlength=len(corpus.forms)), kind="stable")
    usual = dict(zip(corpus.form_term[rarest_first].tolist(), rarest_first.tolist(), strict=True))
    return tuple(without_particle(spelled([corpus.forms[usual[term]]])) for term in terms.tolist())


def _table(rows: Sequence[tuple[str, str, str]]) -> str:
    # Terms may be any text, and the table is meant for a terminal.
    cells = [[cell if cell.isprintable() else repr(cell)[1:-1] for cell in row] for row in rows]
    term, figure = (max(len(row[column]) for row in cells) for column in (0, 1))
    return "\n".join(f"{first:<{term}}  {second:>{figure}}  {third}" for first, second, third in cells)
