"""Makes the built-in tables. docs/tables.md says what it needs and how it works."""

import argparse
from pathlib import Path

import english
import multilingual
import words
from rows import save_words
from teacher import Teacher

from subtopic.engine.meaning.built_in import ENGLISH, FOLDER, MULTILINGUAL, WordTable

WORDS = "words"  # The table from which the other two are made. It stays in the cache.

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("table", choices=[WORDS, ENGLISH, MULTILINGUAL])
parser.add_argument("--cache", type=Path, required=True, help="a folder in which to keep what is not shipped")
parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="the folder of WordNet 3.0")
parser.add_argument(
    "--tessdata", type=Path, default=Path("/usr/share/tesseract-ocr/5/tessdata"), help="the folder of Tesseract's data"
)
arguments = parser.parse_args()

if arguments.table == WORDS:
    teacher = Teacher(words.TEACHER, arguments.cache)
    save_words(arguments.cache / WORDS, *words.make(teacher, arguments.wordnet), words.CODES)
elif arguments.table == ENGLISH:
    save_words(FOLDER / ENGLISH, *english.make(WordTable(arguments.cache / WORDS), FOLDER / ENGLISH), english.CODES)
else:
    teacher, table = Teacher(multilingual.TEACHER, arguments.cache), WordTable(arguments.cache / WORDS)
    save_words(FOLDER / MULTILINGUAL, *multilingual.make(teacher, table, arguments.tessdata), multilingual.CODES)
