from types import SimpleNamespace

import numpy as np

from subtopic.engine.meaning import static
from subtopic.engine.meaning.built_in import FOLDER, PIECES, PieceTable
from subtopic.engine.meaning.static import TokenisedTable


def test_vectors_are_the_same_whatever_is_kept(monkeypatch):
    monkeypatch.setattr(static, "_KEPT_NUMBERS", 12 * 256)
    monkeypatch.setattr(static, "_BLOCK", 3)
    table, random = PieceTable(FOLDER / PIECES), np.random.default_rng(0)
    for count in random.integers(1, 16, 60):  # Some are more than can be kept, and many hold a form twice.
        forms = [f"word{number}" for number in random.integers(0, 30, count)]
        sums = table.sums(SimpleNamespace(forms=forms), np.arange(count), np.ones(count), np.arange(count + 1))
        np.testing.assert_allclose(sums, table.form_vectors(forms), atol=1e-6)


def test_the_built_in_pieces_are_those_that_the_whole_tokenizer_gives():
    table = PieceTable(FOLDER / PIECES)
    words = ["NSTableView", "trasfer", "New York", "", "naïve", "狗", "a狗b", "<s>", "C++", "Verdi’s"]
    np.testing.assert_equal(table._cut(words), TokenisedTable._cut(table, words))
