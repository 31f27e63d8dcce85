"""Categories, discovering, and the time and effect of edits."""

import json
import random
import sys
import time
from collections.abc import Callable
from statistics import mean

from harness import Bench, heading, output, row

import subtopic

COLLECTIONS = ("banking", "stackoverflow", "odp")
MOVED = 10


def jobs(bench: Bench) -> None:
    heading("", "Categories", "Encoder", "`names`", "`examples`", "`f1`", "`false_alarms`")
    for name in COLLECTIONS:
        count = len(bench.tasks(f"corpora/{name}")[0]["topics"])
        for encoder in ("static", "best"):
            runs = (
                output(sys.executable, bench.folder / "jobs.py", job, bench.file(f"corpora/{name}"), encoder)
                for job in ("categories", "discover")
            )
            row(
                name,
                count,
                encoder,
                *(f"{figure:.3f}".removeprefix("0") for run in runs for figure in json.loads(run).values()),
            )


def edits(bench: Bench) -> None:
    texts = [document["title"] for document in bench.tasks("corpora/stackoverflow")[0]["documents"]]
    subtopic.cluster(texts[:2000])  # Loads the word table and the code.
    heading("", "Clustering", "Rename", "Merge", "Move 200", "Remove", "Split")
    for assign_all in (False, True):
        start = time.process_time()
        result = subtopic.cluster(texts, assign_all=assign_all)
        seconds = time.process_time() - start
        row("`assign_all`" if assign_all else "By default", f"{seconds:.1f} s", *_shares(result, seconds))
    _following(bench)


def _shares(result: subtopic.Result, seconds: float) -> list[str]:
    first, second, *_ = result.clusters
    actions: list[Callable[[], object]] = [
        lambda: result.rename(first, "Mine"),
        lambda: result.merge([first, second]),
        lambda: result.move(first.documents[:200], second),
        lambda: result.remove(first),
        lambda: result.split(first, 2),
    ]
    shares = []
    for action in actions:
        start = time.process_time()
        action()
        shares.append(f"{(time.process_time() - start) / seconds:.0%}")
    return shares


def _following(bench: Bench) -> None:
    """Some texts of one intent are moved to the smallest topic, and then other texts are assigned."""
    (task,) = bench.tasks("corpora/banking")
    documents = random.Random(0).sample(task["documents"], 6000)
    texts, intents = (
        [f"{each['title']} {each['snippet']}" for each in documents],
        [each["topics"][0] for each in documents],
    )
    result = subtopic.cluster(texts[:3000])
    target = result.clusters[-1].label

    def held(topics: subtopic.Result) -> set[int]:
        return {
            3000 + each
            for topic in topics.assign(texts[3000:]).clusters
            if topic.label == target
            for each in topic.documents
        }

    before, figures = held(result), []
    for intent in sorted(set(intents))[::5]:
        alike = [position for position, each in enumerate(intents) if each == intent]
        later = {position for position in alike if position >= 3000}
        drawn = held(result.move([position for position in alike[:MOVED] if position < 3000], target)) - before
        figures.append((len(drawn & later) / len(later), len(drawn - later) / 3000))
    likes, others = map(mean, zip(*figures, strict=True))
    print(f"\nAfter a move of {MOVED} texts, {likes:.0%} of their likes follow, and {others:.1%} of all other texts.")
