"""The word lists in Tesseract's language data, which have no frequencies."""

import subprocess
from bisect import bisect_left
from pathlib import Path
from tempfile import TemporaryDirectory


def stems_first(tessdata: Path, language: str) -> list[str]:
    """A language's words in lower case. A word that begins many others is likely to be common, and comes early."""
    with TemporaryDirectory() as folder:
        for command in (
            ["combine_tessdata", "-u", tessdata.resolve() / f"{language}.traineddata", "part."],
            ["dawg2wordlist", "part.lstm-unicharset", "part.lstm-word-dawg", "words"],
        ):
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        words = sorted(set(Path(folder, "words").read_text(encoding="utf-8").lower().split()))
    begun = {word: bisect_left(words, word + "\uffff") - place for place, word in enumerate(words)}
    return sorted(words, key=lambda word: (-begun[word], len(word)))
