"""Time and memory against size. Each figure is for a whole process, from reading the file to writing JSON."""

import json
import random
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from harness import ALGORITHMS, SUBTOPIC, Bench, Cost, cost, heading, output, row, triple

LEVELS = range(3)
SIZES = (500, 5_000, 50_000, 500_000)
AHC_LIMIT = 5_000
RIVALS = {"BERTopic": "bertopic", "Carrot2 STC": "carrot2-stc"}

# Start-up would hide how the work itself grows, so it is timed after a first, small call.
_WARM = """
import sys, time, subtopic
documents = subtopic.read(sys.argv[1])
subtopic.cluster(documents[:20], algorithm=sys.argv[2])
start = time.perf_counter()
subtopic.cluster(documents, algorithm=sys.argv[2])
print(time.perf_counter() - start, file=open(sys.argv[3], "w"), flush=True)
"""


def corpora(bench: Bench) -> None:
    heading("", "Documents", "Seconds", "MB", *(f"Level {level}" for level in LEVELS))
    for name in ("stackoverflow", "banking", "reuters", "ohsumed", "odp"):
        (task,) = bench.tasks(f"corpora/{name}")
        run = bench.scratch / "run.json"
        seconds, megabytes = _clustered(bench.written(task["documents"]), run)
        run.write_text(json.dumps({"id": task["id"]} | json.loads(run.read_bytes())))
        levels = (bench.score(f"corpora/{name}", run, level) for level in LEVELS)
        scores = (f"{triple(each)} ({each['clusters']:,.0f})" for each in levels)
        row(name, f"{len(task['documents']):,}", f"{seconds:.1f}", f"{megabytes:.0f}", *scores)
        for rival, code in RIVALS.items():
            if (recorded := bench.file(f"peers/{name}-whole.{code}")).exists():
                score = bench.score(f"corpora/{name}", recorded)
                row(f"{name}, {rival}", "", "", "", f"{triple(score)} ({score['clusters']:,.0f})", "", "")


def asked(bench: Bench) -> None:
    """Whole banking, with its 77 intents asked for and without."""
    (task,) = bench.tasks("corpora/banking")
    documents, run = bench.written(task["documents"]), bench.scratch / "run.json"
    heading("", "As many as it finds", "`-n 77`")
    for encoder in ("static", "best"):
        cells = []
        for count in ((), ("-n", 77)):
            output(*SUBTOPIC, "cluster", documents, "-o", run, "--encoder", encoder, *count)
            run.write_text(json.dumps({"id": task["id"]} | json.loads(run.read_bytes())))
            score = bench.score("corpora/banking", run)
            cells.append(f"{triple(score)} ({score['clusters']:,.0f})")
        row(f"`{encoder}`", *cells)


def growth(bench: Bench) -> None:
    cells: dict[str, list[str]] = {algorithm: [] for algorithm in ALGORITHMS}
    elapsed = bench.scratch / "seconds"
    for size in SIZES:
        file = bench.written(islice(_recombined(bench), size))
        for algorithm in ALGORITHMS:
            if algorithm == "ahc" and size > AHC_LIMIT:
                cells[algorithm].append("past its limit")
                continue
            runs = []
            for _ in range(1 if size == SIZES[-1] else 3):
                megabytes = cost(sys.executable, "-c", _WARM, file, algorithm, elapsed).megabytes
                runs.append(float(elapsed.read_text()))
            cells[algorithm].append(f"{min(runs):.3g} s, {megabytes:,.0f} MB")
    heading("", *(f"{size:,}" for size in SIZES))
    for algorithm, figures in cells.items():
        row(f"`{algorithm}`", *figures)


def million(bench: Bench) -> None:
    seconds, megabytes = _clustered(bench.written(islice(_recombined(bench), 1_000_000)), bench.scratch / "run.json")
    heading("Documents", "Seconds", "MB")
    row("1,000,000", f"{seconds:.0f}", f"{megabytes:,.0f}")


def _clustered(documents: Path, run: Path) -> Cost:
    return cost(*SUBTOPIC, "cluster", documents, "-o", run)


def _recombined(bench: Bench) -> Iterator[dict[str, str]]:
    """Distinct documents without end: one document's title, and the text of another on the same topic."""
    topics: dict[tuple[str, ...], list[dict[str, str]]] = {}
    for name in ("stackoverflow", "banking", "odp"):
        for document in bench.tasks(f"corpora/{name}")[0]["documents"]:
            topics.setdefault((name, *document["topics"]), []).append(document)
    chance, seen = random.Random(0), set()
    groups = [group for group in topics.values() for _ in group]
    while True:
        first, second = chance.choices(chance.choice(groups), k=2)
        if (text := (first["title"] or first["snippet"], second["snippet"] or second["title"])) not in seen:
            seen.add(text)
            yield dict(zip(("title", "snippet"), text, strict=True))
