"""Print the tables of docs/benchmarks.md.

python benchmarks/figures [--bench ../shared/bench] [PART ...]

The parts are quality, languages, stability, speed, processes, start, corpora, asked, encoding, own, edits, map,
quotes, growth and million.
"""

import argparse
import tempfile
from pathlib import Path

import encoding
import own_topics
import quality
import reports
import scale
import timing
from harness import Bench

PARTS = {
    "quality": quality.scores,
    "languages": quality.languages,
    "stability": quality.stability,
    "speed": timing.requests,
    "processes": timing.two_processes,
    "start": timing.start_up,
    "corpora": scale.corpora,
    "asked": scale.asked,
    "encoding": encoding.against_bare_runtime,
    "own": own_topics.jobs,
    "edits": own_topics.edits,
    "map": reports.maps,
    "quotes": reports.quotes,
    "growth": scale.growth,
    "million": scale.million,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help="all of them by default")
    parser.add_argument("--bench", type=Path, default=Path(__file__).resolve().parents[3] / "shared/bench")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no part is named {min(unknown)}; choose from {', '.join(PARTS)}")
    if not (arguments.bench / "score.py").is_file():
        parser.error(f"{arguments.bench} doesn't hold the benchmark data and its scorer")
    with tempfile.TemporaryDirectory() as scratch:
        for part in arguments.parts or PARTS:
            print(f"\n## {part}")
            PARTS[part](Bench(arguments.bench, Path(scratch)))


main()
