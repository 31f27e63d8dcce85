"""Finding the function words of a language that has no list: they are short, common, and used whatever the topic."""

import numpy as np

from subtopic.engine.maths.arrays import Bools, count_matrix
from subtopic.engine.text.languages import lower
from subtopic.engine.text.likeness import ALIKE, likeness, unit_vectors
from subtopic.engine.text.numbering import numbered
from subtopic.engine.text.tokens import Tokens, word_of

_LONGEST = 3  # Letters.
_FEWEST_TEXTS, _LEAST_SHARE = 3, 0.02


def guess_function_words(tokens: Tokens, among: Bools) -> list[str]:
    """In lower case. `among` marks the forms to consider."""
    words, form_word = numbered(lower(word_of(form)) for form in tokens.forms)
    token_word = form_word[tokens.form]
    held = count_matrix(tokens.text, token_word, (len(tokens.field_ends), len(words))).tocsc()
    is_short = np.array([len(word) <= _LONGEST for word in words])
    # A function word leans on a neighbour. One that mostly stands alone between punctuation is a tag or an answer.
    is_word = tokens.form > 0
    has_neighbour = np.roll(is_word, 1) | np.roll(is_word, -1)
    leans = 2 * np.bincount(token_word, has_neighbour, len(words)) > np.bincount(token_word, minlength=len(words))
    vectors = unit_vectors(held[:, ~is_short].tocsr())
    usual, fewest = likeness(vectors), max(_FEWEST_TEXTS, _LEAST_SHARE * held.shape[0])
    found = []
    for word in np.unique(form_word[among & ~tokens.upper & (is_short & leans)[form_word]]).tolist():
        holders = held.indices[held.indptr[word] : held.indptr[word + 1]]
        if len(holders) >= fewest and likeness(vectors[holders]) <= ALIKE * usual:
            found.append(words[word])
    return sorted(found)
