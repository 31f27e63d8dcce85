"""How long a request takes in a warm process, alone and beside another, and how long a cold one takes to start."""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from harness import ALGORITHMS, SUBTOPIC, Bench, cost, heading, output, row

RUNS = 5
# In yardsticks for 100 and 1,000 results, as recorded with the benchmark data.
RIVALS = {"Carrot2 Lingo": (3.2, 10.5), "Carrot2 STC": (0.3, 1.0), "BERTopic": (70, "")}

# Warms up, waits to be told to start, and prints the median of the milliseconds that requests then take.
_REQUESTS = """
import statistics, sys, timeit, subtopic
documents = subtopic.read(sys.argv[1])
subtopic.cluster(documents)
input("ready\\n")
print(1000 * statistics.median(timeit.repeat(lambda: subtopic.cluster(documents), number=1, repeat=100)))
"""


def requests(bench: Bench) -> None:
    heading("", "100 results", "1,000 results")
    for algorithm in ALGORITHMS:
        runs = [output(sys.executable, bench.folder / "speed.py", algorithm).splitlines() for _ in range(RUNS)]
        sizes = [list(map(json.loads, lines)) for lines in zip(*runs, strict=True)]
        medians = [[median(run[key] for run in size) for key in ("yardsticks", "ms")] for size in sizes]
        row(f"`{algorithm}`", *(f"{yardsticks:.2f} ({ms:.0f} ms)" for yardsticks, ms in medians))
    for rival, figures in RIVALS.items():
        row(rival, *figures)


def two_processes(bench: Bench) -> None:
    """As in a web application with two workers, whose BLAS threads would fight over the cores."""
    results = bench.written(bench.tasks("tasks/ambient")[0]["documents"])
    unset = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    environments = (unset, unset | {"OPENBLAS_NUM_THREADS": "1"})
    runs = [[_side_by_side(results, environment) for environment in environments] for _ in range(RUNS)]
    default, single = map(median, zip(*runs, strict=True))
    heading("Two processes at once, 100 results", "By default", "With `OPENBLAS_NUM_THREADS=1`", "Ratio")
    row("Milliseconds", f"{default:.1f}", f"{single:.1f}", f"{default / single:.2f}")


def _side_by_side(results: Path, environment: dict[str, str]) -> float:
    """The milliseconds that a request takes in the slower of two processes."""
    command, pipe = (sys.executable, "-c", _REQUESTS, results), subprocess.PIPE
    processes = [subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True) for _ in range(2)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    return max(float(process.communicate()[0]) for process in processes)


def start_up(bench: Bench) -> None:
    results = bench.written(bench.tasks("tasks/ambient")[0]["documents"])
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    commands = {
        "`import numpy`": (sys.executable, "-c", "import numpy"),
        "`import subtopic`": (sys.executable, "-c", "import subtopic"),
        "`subtopic --help`": (*SUBTOPIC, "--help"),
        "`subtopic cluster --example`": (*SUBTOPIC, "cluster", "--example"),
        "`subtopic cluster`, 100 results": (*SUBTOPIC, "cluster", results),
    }
    # The commands take turns, so that a busy moment slows them all alike.
    runs = [[cost(*command) for command in commands.values()] for _ in range(RUNS)]
    medians = [sorted(costs)[RUNS // 2] for costs in zip(*runs, strict=True)]
    heading("", "Seconds", "Times `import numpy`", "MB")
    for name, (seconds, megabytes) in zip(commands, medians, strict=True):
        row(name, f"{seconds:.2f}", f"{seconds / medians[0].seconds:.1f}", f"{megabytes:.0f}")
