"""Check guarantee 10: a long or repetitive text costs time in proportion to its length.

python benchmarks/linear_time.py [ALGORITHM ...]

Each kind of input is clustered at two lengths. Time that grows as length to the power of 1 is linear, and to the power
of 2 is quadratic. The command fails if any power is past 1.5.
"""

import math
import random
import string
import sys
import time
from collections.abc import Callable

import subtopic

LENGTH, FACTOR = 40_000, 8  # In characters.
HIGHEST_POWER = 1.5
ORDINARY = [f"{subject} {word}" for subject in ("violin", "volcano") for word in ("photos", "facts", "news", "history")]


def article(length: int) -> str:
    """Words that no earlier run has met, so that nothing remembered can help."""
    return " ".join("".join(random.choices(string.ascii_lowercase, k=7)) for _ in range(length // 8))


def repeated(unit: str) -> Callable[[int], list[str]]:
    return lambda length: ["a" + unit * (length // len(unit))]


def copies(length: int) -> list[str]:
    text = article(length)
    return [text, text + " again"]


INPUTS = {
    "one word, repeated": repeated(" spam"),
    "two copies of an article": copies,
    "one endless word": repeated("a"),
    "combining marks": repeated("\u0301\u0316"),
    "Chinese without punctuation": repeated("手机电池"),
    "tags that never close": repeated("<b <!-- "),
    "entities": repeated("&amp;"),
    "copyright signs": repeated("(c) © 2020 "),
    "blank lines": repeated(" \n"),
}


def seconds(documents: list[str], algorithm: str) -> float:
    start = time.process_time()
    subtopic.cluster([*documents, *ORDINARY], algorithm=algorithm)
    return time.process_time() - start


def main() -> None:
    random.seed(0)
    powers = []
    print("| Algorithm | Input | Seconds | Power |\n|---|---|---|---|")
    for algorithm in sys.argv[1:] or ("semantic", "lingo", "stc", "trc", "ahc", "kmeans"):
        for name, make in INPUTS.items():
            short, long = (min(seconds(make(size), algorithm) for _ in range(2)) for size in (LENGTH, LENGTH * FACTOR))
            powers.append(math.log(long / short, FACTOR))
            print(f"| `{algorithm}` | {name} | {long:.2f} | {powers[-1]:.1f} |", flush=True)
    if max(powers) > HIGHEST_POWER:
        sys.exit(f"Time grew as length to the power of {max(powers):.1f}.")


if __name__ == "__main__":
    main()
