"""Builds the English lexicon of word classes from WordNet 3.0.

    python scripts/labels/build_lexicon.py /usr/share/wordnet    # Debian's wordnet-base

Each line of the lexicon gives how many quarters of a word's uses are a noun, a verb and an adjective, and how many
senses it has; then the words of which that is true. A word that is not listed counts as a noun with one sense.
"""

import argparse
import textwrap
from collections import Counter, defaultdict
from itertools import takewhile
from pathlib import Path

from subtopic.engine.text.word_classes import LEXICON, PAST, QUARTERS, UNLISTED

CLASSES = ("noun", "verb", "adj", "adv")
CLASS_BY_DIGIT = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}  # In a sense's key.
SENSE_STEPS = (1, 2, 3, 5, 8, 12)  # A count of senses is rounded down to one of these, to keep the lines few.


def senses_by_word(wordnet: Path) -> dict[str, Counter[str]]:
    senses: dict[str, Counter[str]] = defaultdict(Counter)
    for word_class in CLASSES:
        for line in (wordnet / f"index.{word_class}").read_text().splitlines():
            word, *fields = line.split(" ")  # The licence's lines begin with a space.
            if word.isalpha() and len(word) > 2:
                senses[word][word_class] = int(fields[1])
    return senses


def uses_by_word(wordnet: Path) -> dict[str, Counter[str]]:
    """How often each word has each class in the texts that WordNet's makers tagged."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for line in (wordnet / "cntlist.rev").read_text().splitlines():
        key, _, count = line.split()
        word, sense = key.split("%")
        uses[word][CLASS_BY_DIGIT[sense[0]]] += int(count)
    return uses


def entry(senses: Counter[str], uses: Counter[str]) -> tuple[int, ...]:
    # Each sense counts as one use, as most words never occur in the tagged texts.
    counts = senses + uses
    quarters = [round(QUARTERS * counts[word_class] / counts.total()) for word_class in CLASSES[:3]]
    if senses["noun"]:
        quarters[0] = max(quarters[0], 1)  # Headings use the nouns that prose seldom does: "a transfer", "the build".
    return *quarters, max(step for step in SENSE_STEPS if step <= senses.total())


def irregular_pasts(wordnet: Path, nouns: set[str]) -> list[str]:
    forms = {line.split()[0] for line in (wordnet / "verb.exc").read_text().splitlines()}
    return sorted(form for form in forms - nouns if form.isalpha() and not form.endswith(("ed", "ing", "s")))


def notice(wordnet: Path) -> str:
    """WordNet's licence, which opens each of its files and must go with every copy."""
    lines = takewhile(lambda line: line.startswith(" "), (wordnet / "index.noun").read_text().splitlines())
    text = " ".join(word for line in lines for word in line.split()[1:])
    return textwrap.fill(text, 120, initial_indent="# ", subsequent_indent="# ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder that holds index.noun")
    wordnet = parser.parse_args().wordnet
    senses, uses = senses_by_word(wordnet), uses_by_word(wordnet)
    words = defaultdict(list)
    for word in sorted(senses):
        words[entry(senses[word], uses[word])].append(word)
    # "housing" is listed, though it is like the unlisted words, or its ending would make a verb of it.
    words[UNLISTED] = [word for word in words[UNLISTED] if word.endswith(("ed", "ing", "ly"))]
    lines = [f"{' '.join(map(str, key))}: {' '.join(words[key])}" for key in sorted(words)]
    pasts = irregular_pasts(wordnet, {word for word in senses if senses[word]["noun"]})
    heading = "# Made by scripts/labels/build_lexicon.py, which describes the lines, from WordNet 3.0:"
    LEXICON.write_text("\n".join([heading, notice(wordnet), *lines, f"{PAST}: {' '.join(pasts)}"]) + "\n")


if __name__ == "__main__":
    main()
