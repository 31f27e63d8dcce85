"""Makes the built-in tables. docs/tables.md says what it needs and how it works."""

import argparse
from pathlib import Path

import english
import multilingual
import pieces
from rows import save_rows, save_words
from teacher import Teacher

from subtopic.engine.meaning.built_in import ENGLISH, FOLDER, MULTILINGUAL, PIECES

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("table", choices=[ENGLISH, PIECES, MULTILINGUAL])
parser.add_argument("--cache", type=Path, required=True, help="a folder in which to keep the teacher's vectors")
parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="the folder of WordNet 3.0")
parser.add_argument(
    "--tessdata", type=Path, default=Path("/usr/share/tesseract-ocr/5/tessdata"), help="the folder of Tesseract's data"
)
arguments = parser.parse_args()

if arguments.table == ENGLISH:
    teacher = Teacher(english.TEACHER, arguments.cache)
    save_words(FOLDER / ENGLISH, *english.make(teacher, arguments.wordnet), english.CODES)
elif arguments.table == PIECES:
    save_rows(FOLDER / PIECES, pieces.make(FOLDER / PIECES), pieces.CODES)
else:
    teacher = Teacher(multilingual.TEACHER, arguments.cache)
    save_words(FOLDER / MULTILINGUAL, *multilingual.make(teacher, arguments.tessdata), multilingual.CODES)
