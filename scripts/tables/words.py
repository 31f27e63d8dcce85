"""The English words: the teacher's vector of each word alone, corrected so that sums match its vectors of sentences.

Most words stand in few of the sentences or none. So a small network learns the corrections, and gives them to all.
"""

import random
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import numpy as np
import torch
import wordfreq
from rows import principal_axes, rarity
from teacher import Teacher
from torch import nn

from subtopic.engine.maths.arrays import Floats, unit_rows
from subtopic.engine.meaning.built_in import pieces

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
CODES = 128
SYMBOLS = ["c#", "c++", "f#", ".net"]
_WORDS, _DIMENSIONS = 75_000, 256
_SENTENCES = 30_000
_FITTED_DIMENSIONS = 320
_EPOCHS, _BATCH = 4, 512


def make(teacher: Teacher, wordnet: Path) -> tuple[dict[str, int], Floats]:
    """Each word's row, and the rows."""
    words = _vocabulary(teacher)
    frequency_of = wordfreq.get_frequency_dict("en")
    frequencies = np.array([frequency_of.get(word, 1e-8) for word in words], np.float32)
    alone = teacher.vectors(words)
    units, weights = unit_rows(alone), np.sqrt(frequencies)
    mean = np.average(units, axis=0, weights=weights)
    axes = principal_axes(units - mean, weights, _FITTED_DIMENSIONS, whitening=0.25)

    tokens = np.array([len(each.ids) - 2 for each in teacher.tokenizer.encode_batch_fast(words)])
    sizes = np.log([np.linalg.norm(alone, axis=1), frequencies, tokens, list(map(len, words))])
    clues = np.column_stack([*sizes, tokens == 1, units @ mean])  # Of how much a word says.
    clues = (clues - clues.mean(axis=0)) / clues.std(axis=0)

    sentences = _sentences(wordnet)
    targets = unit_rows(teacher.vectors(sentences))
    row_of = dict(zip(words, count()))
    bags = [_bag(sentence, row_of) for sentence in sentences]
    fitted = _fitted(unit_rows((units - mean) @ axes), clues, bags, (targets - targets.mean(axis=0)) @ axes)

    # Rare words count for more in telling topics apart than in the teacher's vector of a sentence.
    lengths = np.sqrt(np.linalg.norm(fitted, axis=1)) * rarity(frequencies, least=1e-7)
    axes = principal_axes(unit_rows(fitted), weights * lengths**2, _DIMENSIONS, whitening=0.15)
    return row_of, unit_rows(fitted @ axes) * lengths[:, None]


def _vocabulary(teacher: Teacher) -> list[str]:
    """The commonest words, and all that the teacher knows whole."""
    common = [word for word in wordfreq.top_n_list("en", 2 * _WORDS) if re.fullmatch("[a-z][a-z0-9]*", word)]
    contractions = [word for word in wordfreq.top_n_list("en", 20_000) if re.fullmatch("[a-z]+'[a-z]+", word)]
    whole = sorted(piece for piece in teacher.tokenizer.get_vocab() if re.fullmatch("[a-z][a-z0-9]*", piece))
    return sorted(list(dict.fromkeys([*whole, *contractions, *SYMBOLS, *common]))[:_WORDS])


def _bag(sentence: str, row_of: dict[str, int]) -> list[int]:
    words = re.findall(r"[\w']+", sentence.lower())
    return [row for word in words for row in ([row_of[word]] if word in row_of else pieces(word, row_of.get))]


def _sentences(wordnet: Path) -> list[str]:
    sentences = [entry for entry in _entries(wordnet) if 6 <= len(entry.split()) <= 24]
    random.Random(0).shuffle(sentences)
    return sentences[:_SENTENCES]


def _entries(wordnet: Path) -> Iterator[str]:
    """Each of WordNet's senses as "word: definition; examples"."""
    for part in ("noun", "verb", "adj"):
        for line in (wordnet / f"data.{part}").read_text(encoding="utf-8").splitlines():
            if line[0].isdigit():
                head, _, gloss = line.partition(" | ")
                word = re.sub(r"\(\w+\)", "", head.split()[4]).replace("_", " ")
                yield word + ": " + gloss.strip().replace('"', "")


class _Correction(nn.Module):
    """Turns a word's direction a little, and gives it a length."""

    def __init__(self, dimensions: int, clues: int, hidden: int = 384) -> None:
        super().__init__()
        self.hidden = nn.Sequential(nn.Linear(dimensions + clues, hidden), nn.GELU())
        self.turn, self.log_length = nn.Linear(hidden, dimensions, bias=False), nn.Linear(hidden, 1)
        nn.init.zeros_(self.turn.weight)

    def forward(self, directions: torch.Tensor, clues: torch.Tensor) -> torch.Tensor:
        hidden = self.hidden(torch.hstack([4 * directions, clues / 2]))
        return nn.functional.normalize(directions + self.turn(hidden) / 10) * self.log_length(hidden).exp()


def _fitted(directions: Floats, clues: Floats, bags: list[list[int]], targets: Floats) -> Floats:
    """words × dimensions: vectors whose sum over each bag of words points as nearly as it can to that bag's target."""
    torch.manual_seed(0)
    word_directions, word_clues, wanted = (torch.tensor(each).float() for each in (directions, clues, targets))
    correction = _Correction(directions.shape[1], clues.shape[1])
    batches = [batch for _ in range(_EPOCHS) for batch in torch.randperm(len(bags)).split(_BATCH)]
    optimiser = torch.optim.AdamW(correction.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=len(batches), pct_start=0.1)
    for batch in batches:
        chosen = [bags[bag] for bag in batch.tolist()]
        used, places = torch.tensor([row for bag in chosen for row in bag]).unique(return_inverse=True)
        starts = torch.tensor([0, *map(len, chosen[:-1])]).cumsum(0)
        vectors = correction(word_directions[used], word_clues[used])
        sums = nn.functional.embedding_bag(places, vectors, starts, mode="sum")
        optimiser.zero_grad()
        (-torch.cosine_similarity(sums, wanted[batch]).mean()).backward()
        optimiser.step()
        schedule.step()
    with torch.no_grad():
        return correction(word_directions, word_clues).numpy()
