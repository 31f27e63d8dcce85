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
    held = count_matrix(tokens.text, form_word[tokens.form], (len(tokens.field_ends), len(words))).tocsc()
    is_short = np.array([len(word) <= _LONGEST for word in words])
    vectors = unit_vectors(held[:, ~is_short].tocsr())
    usual, fewest = likeness(vectors), max(_FEWEST_TEXTS, _LEAST_SHARE * held.shape[0])
    found = []
    for word in np.unique(form_word[among & ~tokens.upper & is_short[form_word]]).tolist():
        holders = held.indices[held.indptr[word] : held.indptr[word + 1]]
        if len(holders) >= fewest and likeness(vectors[holders]) <= ALIKE * usual:
            found.append(words[word])
    return sorted(found)
