"""How good the topics are, beside the rivals' recorded results."""

from collections.abc import Iterable
from statistics import fmean

from harness import ALGORITHMS, SUBTOPIC, Bench, heading, output, row, triple

import subtopic

ENGLISH = ("ambient", "moresque", "odp-separation", "odp-outliers", "stackoverflow", "banking")
OTHER_LANGUAGES = ("odp-turkish", "news-chinese")
OURS = {f"`{name}`": ("-a", name) for name in ALGORITHMS}
BEST = ("--encoder", "best")
RIVALS = {
    "Carrot2 Lingo": "carrot2-lingo",
    "Carrot2 STC": "carrot2-stc",
    "BERTopic": "bertopic",
    "BERTopic, tuned": "bertopic-tuned",
}
SHAPE = ("coverage", "overlap", "quoted", "clusters", "noise", "outliers")

Scores = dict[str, dict[str, float]]  # By set, then by measure.


def scores(bench: Bench) -> None:
    found = {name: _ours(bench, ENGLISH + OTHER_LANGUAGES, settings) for name, settings in OURS.items()}
    found["`semantic` with `best`"] = _ours(bench, ENGLISH, BEST)
    found |= {name: _recorded(bench, rival) for name, rival in RIVALS.items()}
    heading("", *ENGLISH, "Mean")
    for name, sets in found.items():
        row(name, *(triple(sets[each]) for each in ENGLISH), f"**{triple(_means(sets))}**")
    heading("", *(f"`{measure}`" for measure in SHAPE), *OTHER_LANGUAGES)
    for name, sets in found.items():
        shape = _means(sets) | {"noise": sets["ambient"]["noise"]}
        languages = (triple(sets.get(each, {})) for each in OTHER_LANGUAGES)
        row(name, *(f"{shape[measure]:.2f}" for measure in SHAPE), *languages)


def languages(bench: Bench) -> None:
    heading("", "By default", "Topics", "With `best`", "Topics")
    for name in (
        "corpora/languages",
        *(f"tasks/{each}" for each in ("mixed-languages", "news-german", *OTHER_LANGUAGES)),
    ):
        found = (_scored_batch(bench, name, settings) for settings in ((), BEST))
        row(name.split("/")[1], *(cell for each in found for cell in (triple(each), f"{each['clusters']:.0f}")))


def stability(bench: Bench) -> None:
    heading("", "Labels kept without the last result")
    for algorithm in ALGORITHMS:
        kept = []
        for task in bench.tasks("tasks/ambient"):
            before, after = (
                {topic.label for topic in subtopic.cluster(each, query=task["query"], algorithm=algorithm).clusters}
                for each in (task["documents"], task["documents"][:-1])
            )
            kept.append(len(before & after) / len(before))
        row(f"`{algorithm}`", f"{fmean(kept):.0%}")


def _ours(bench: Bench, sets: Iterable[str], settings: tuple[str, ...]) -> Scores:
    return {name: _scored_batch(bench, f"tasks/{name}", settings) for name in sets}


def _scored_batch(bench: Bench, name: str, settings: tuple[str, ...]) -> dict[str, float]:
    run = bench.scratch / "run.jsonl"
    output(*SUBTOPIC, "batch", bench.file(name), "-o", run, *settings)
    return bench.score(name, run)


def _recorded(bench: Bench, rival: str) -> Scores:
    runs = {name: bench.file(f"peers/{name}.{rival}") for name in ENGLISH + OTHER_LANGUAGES}
    return {name: bench.score(f"tasks/{name}", run) for name, run in runs.items() if run.exists()}


def _means(sets: Scores) -> dict[str, float]:
    measures = {measure for name in ENGLISH for measure in sets[name]}
    return {each: fmean(sets[name][each] for name in ENGLISH if each in sets[name]) for each in measures}
