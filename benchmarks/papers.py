"""Regenerates the tables and charts of docs/papers.md, verdicts included.

python benchmarks/papers.py BENCH
"""

import argparse
import re
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product, zip_longest
from pathlib import Path
from statistics import fmean
from typing import Any

from matplotlib.figure import Figure
from scipy.stats import mannwhitneyu
from threadpoolctl import threadpool_limits

import subtopic
from subtopic.base.options import find_algorithm
from subtopic.cli.progress import progress_bar
from subtopic.evaluation import Evaluation, Task, read_tasks
from subtopic.evaluation.measures import MEASURES
from subtopic.evaluation.tables import figure, gain, probability

DOCS = Path(__file__).resolve().parent.parent / "docs"
SETS = ("odp-separation", "odp-outliers", "ambient")
FULL_TEXTS = ("reuters", "ohsumed")
SIGNIFICANCE = 0.001  # Osiński's.
THRESHOLDS = (0.1, 0.2, 0.3, 0.4, 0.5)
LABELLED_TASK = "odp-separation-4-0"  # The first with four topics, as his Figure 2 has.
LABELS_SHOWN = 8
LABEL_MEASURES = {"words": len, "one_word": lambda words: len(words) == 1}

NMF = ("NMF-ED", "NMF-KL", "LNMF")
FACTORISATIONS = {
    "NMF-ED": "lingo factorization=nmf-ed",
    "NMF-KL": "lingo factorization=nmf-kl",
    "LNMF": "lingo factorization=lnmf",
    "SVD": "lingo factorization=svd",
    "K-means": "lingo factorization=kmeans",
    "Concept factorisation": "lingo factorization=concept-factorization",
}
TRCS = {
    "Original TRC": "trc similarity_threshold=0.3 theta=5 field_boost=2.5 average_over=holders leftovers=other",
    "TRC": "trc",
}
RUNS = FACTORISATIONS | {"STC": "stc"} | TRCS
RUNS |= {"AHC": "ahc", "AHC, plain": "ahc enrich=false", "Bisecting k-means": "kmeans", "Semantic": "semantic"}
SWEEP = {
    f"{name} {threshold} {enrich}": f"{command} similarity_threshold={threshold} enrich={enrich}"
    for (name, command), threshold, enrich in product(TRCS.items(), THRESHOLDS, (True, False))
}


@dataclass(frozen=True)
class Experiment:
    tasks: list[Task]
    results: dict[str, list[dict[str, Any]]]
    seconds: dict[str, float]
    evaluation: Evaluation

    def values(self, run: str, measure: str) -> list[float]:
        """For each task, one of `evaluate`'s measures or of LABEL_MEASURES."""
        if measure not in LABEL_MEASURES:
            return self.evaluation.values(run, measure)
        return [
            fmean(LABEL_MEASURES[measure](topic["labels"][0].split()) for topic in result["clusters"])
            for result in self.results[run]
            if result["clusters"]
        ]

    def mean(self, run: str, measure: str) -> float:
        return fmean(self.values(run, measure))

    def outliers(self, run: str) -> tuple[int, int]:
        detected, present = zip(*self.evaluation.outliers(run).values(), strict=True)
        return sum(detected), sum(present)

    def only(self, runs: Iterable[str]) -> Evaluation:
        return replace(self.evaluation, scores={run: self.evaluation.scores[run] for run in runs}, densities={})


Claim = Callable[[Experiment], str]


def experiment(path: Path, commands: dict[str, str], *, density: bool) -> Experiment:
    """Clusters here, and not in `evaluate`, because the labels are wanted too."""
    tasks, results, seconds = read_tasks(path), {}, {}
    for run, command in commands.items():
        name, *settings = command.split()
        algorithm, started = find_algorithm(name).with_settings(settings), time.process_time()
        with progress_bar(f"{path.name}: {run}"):
            results[run] = [
                {"id": task.id}
                | subtopic.cluster(task.documents, algorithm=algorithm, language=task.language).to_dict()
                for task in tasks
            ]
        seconds[run] = time.process_time() - started
    return Experiment(tasks, results, seconds, subtopic.evaluate(tasks, runs=results, density=density))


def verdict(holds: bool, figures: str) -> str:
    return f"**{'Yes' if holds else 'No'}**: {figures}"


def span(values: Iterable[float]) -> str:
    ordered = sorted(values)
    return " to ".join(dict.fromkeys(f"{value:.3f}" for value in (ordered[0], ordered[-1])))


def higher(winners: Sequence[str], losers: Sequence[str], measure: str) -> Claim:
    def judge(found: Experiment) -> str:
        pairs = list(product(winners, losers))
        figures = " against ".join(span(found.mean(run, measure) for run in side) for side in (winners, losers))
        ahead = [found.mean(first, measure) > found.mean(second, measure) for first, second in pairs]
        p = max(mannwhitneyu(*(found.values(run, measure) for run in pair)).pvalue for pair in pairs)
        if not all(ahead):
            return f"**{'Partly' if any(ahead) else 'No'}**: {figures}"
        return f"**{'Yes' if p < SIGNIFICANCE else 'Not significant'}**: {figures}, p {probability(p)}"

    return judge


def slightly_purer(run: str) -> Claim:
    def judge(found: Experiment) -> str:
        test = found.evaluation.compare(run, "NMF-ED", "contamination")
        figures = " against ".join(span([found.mean(each, "contamination")]) for each in (run, "NMF-ED"))
        word = "No" if test.difference >= 0 else "Yes" if test.p >= SIGNIFICANCE else "Purer, significantly"
        return f"**{word}**: {figures}, p {probability(test.p)}"

    return judge


def on_outliers(runs: Sequence[str], holds: Callable[[list[int], int], bool]) -> Claim:
    def judge(found: Experiment) -> str:
        if not found.tasks[0].outliers:
            return ""
        counts, total = [found.outliers(run)[0] for run in runs], found.outliers(runs[0])[1]
        return verdict(holds(counts, total), f"{', '.join(map(str, counts))} of {total}")

    return judge


def vocabulary(task: Task, least: int) -> subtopic.ToleranceModel:
    return subtopic.ToleranceModel.from_documents(task.documents, language=task.language, min_word_df=least)


def vocabulary_cut(found: Experiment) -> str:
    cut = fmean(1 - len(vocabulary(task, 2).terms) / len(vocabulary(task, 1).terms) for task in found.tasks)
    return verdict(0.6 <= cut <= 0.8, f"{cut:.0%}")


def terms_left(found: Experiment) -> str:
    terms = fmean(vocabulary(task, 2).matrix(enriched=False).nnz / len(task.documents) for task in found.tasks)
    return verdict(6 <= terms <= 10, f"{terms:.1f}")


def denser(found: Experiment) -> str:
    totals = found.evaluation.density
    return verdict(all(each.enriched > each.plain for each in totals), ", ".join(gain(t.improvement) for t in totals))


def denser_everywhere(found: Experiment) -> str:
    raised = [all(each.enriched > each.plain for each in task) for task in found.evaluation.densities.values()]
    return verdict(all(raised), f"{sum(raised)} of {len(raised)} tasks")


def enrichment_helps(name: str) -> Claim:
    def judge(found: Experiment) -> str:
        tests = [found.evaluation.compare(f"{name} {t} True", f"{name} {t} False", "ari") for t in THRESHOLDS]
        gains = [test.difference for test in tests]
        better = sum(each > 0 for each in gains)
        significant = all(test.p < SIGNIFICANCE for test in tests)
        word = "No" if not better else "Partly" if better < len(gains) else "Yes" if significant else "Not significant"
        return f"**{word}**: higher at {better} of {len(gains)}, by {min(gains):+.3f} to {max(gains):+.3f}"

    return judge


COVERAGES = {"topic_coverage": "topic coverage", "snippet_coverage": "snippet coverage"}
OSINSKI: dict[str, Claim] = {
    **{
        f"5.1: the three NMFs beat {other} on {words}": higher(NMF, [other], measure)
        for other, (measure, words) in product(("SVD", "K-means"), COVERAGES.items())
    },
    "5.1: LNMF contaminates more than the other two": higher(["LNMF"], NMF[:2], "contamination"),
    **{
        f"5.1: Lingo beats {other} on {words}": higher(["NMF-ED"], [other], measure)
        for other, (measure, words) in product(("STC", *TRCS), COVERAGES.items())
    },
    **{f"5.1: {run} is purer than Lingo, but not significantly": slightly_purer(run) for run in TRCS},
    "5.2: K-means finds no outlier topic": on_outliers(["K-means"], lambda counts, _: counts == [0]),
    "5.2: each NMF finds most of them": on_outliers(NMF, lambda counts, total: 2 * min(counts) > total),
    **{
        f"5.2: Lingo finds more than {run}": on_outliers(["NMF-ED", run], lambda counts, _: counts[0] > counts[1])
        for run in ("STC", *TRCS)
    },
    "5.3: LNMF has a larger share of one-word labels than the other two": higher(["LNMF"], NMF[:2], "one_word"),
    **{
        f"5.3: Lingo's labels are more specific than {run}'s (words in a label)": higher(["NMF-ED"], [run], "words")
        for run in ("STC", "TRC")
    },
}
NGUYEN_HO: dict[str, Claim] = {
    "6.1: dropping terms found in one document cuts the vocabulary by about 70% (60% to 80%)": vocabulary_cut,
    "6.1: that leaves 6 to 10 terms a snippet": terms_left,
    "6.2: enrichment raises the similarity density at each of the four levels": denser,
    "6.2: it does so for every query": denser_everywhere,
    **{f"6.2, 7: enrichment improves the ARI of {run}, at five thresholds": enrichment_helps(run) for run in TRCS},
    "4.2, 7: enrichment improves the ARI of AHC": higher(["AHC"], ["AHC, plain"], "ari"),
}


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def claims_table(claims: dict[str, Claim], sets: dict[str, Experiment]) -> str:
    return table(["Section and claim", *sets], ([words, *map(judge, sets.values())] for words, judge in claims.items()))


def measures_table(found: Experiment, runs: Iterable[str], *, timed: bool = False) -> str:
    means = found.evaluation.means
    shown = [measure for measure in MEASURES if measure in means["NMF-ED"]]
    rows = (
        [run, *(figure(measure, means[run].get(measure)) for measure in shown), *[f"{found.seconds[run]:.0f}"] * timed]
        for run in runs
    )
    return table(["Run", *(MEASURES[measure] for measure in shown), *["CPU seconds"] * timed], rows)


def outliers_table(found: Experiment) -> str:
    runs = [*NMF, "SVD", "K-means", "STC", *TRCS, "Semantic"]
    tallies = [found.evaluation.outliers(run) for run in runs]
    sizes = dict.fromkeys(size for size, _ in tallies[0])
    rows = ([str(size), *(f"{tally[size, 1][0]}, {tally[size, 2][0]}" for tally in tallies)] for size in sizes)
    return table(["Documents", *runs], rows)


def labels_table(found: Experiment) -> str:
    runs = [*NMF, "SVD", "K-means", "STC", "TRC"]
    place = [task.id for task in found.tasks].index(LABELLED_TASK)
    columns = [
        [f"{topic['labels'][0]} ({len(topic['documents'])})" for topic in found.results[run][place]["clusters"]]
        for run in runs
    ]
    topics = ", ".join(found.tasks[place].topics.values())
    rows = list(zip_longest(*columns, fillvalue=""))[:LABELS_SHOWN]
    return f"The first {LABELS_SHOWN} labels for `{LABELLED_TASK}`, whose topics are {topics}:\n\n{table(runs, rows)}"


def full_text_section(name: str, found: Experiment) -> str:
    (task,) = found.tasks
    labels = ", ".join(topic["labels"][0] for topic in found.results["NMF-ED"][0]["clusters"][:LABELS_SHOWN])
    summary = f"**{name}**: {len(task.documents):,} documents, {len(task.topics)} topics."
    return f"{summary} NMF-ED's first labels: {labels}.\n\n{measures_table(found, found.results, timed=True)}"


def thresholds_chart(sets: dict[str, Experiment]) -> Figure:
    chart = Figure(figsize=(11, 3.4), layout="constrained")
    for axes, (name, found) in zip(chart.subplots(1, len(sets), sharey=True), sets.items(), strict=True):
        for (colour, run), enrich in product(enumerate(TRCS), (True, False)):
            scores = [found.mean(f"{run} {threshold} {enrich}", "ari") for threshold in THRESHOLDS]
            label = f"{run}, {'enriched' if enrich else 'plain'}"
            axes.plot(THRESHOLDS, scores, "o-" if enrich else "s--", color=f"C{colour}", label=label, markersize=4)
        axes.set(title=name, xlabel="Similarity threshold", xticks=THRESHOLDS)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="0.9")
    chart.axes[0].set(ylabel="ARI", ylim=(0, None))
    chart.axes[-1].legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return chart


def save_charts(sets: dict[str, Experiment]) -> None:
    charts = {
        "factorisations": sets["odp-separation"].only(FACTORISATIONS).chart(),
        "algorithms": sets["odp-separation"].only(["NMF-ED", "STC", *TRCS]).chart(),
        "outliers": sets["odp-outliers"].only(["NMF-ED", "SVD", "K-means", "STC", *TRCS]).chart(),
        "density": replace(sets["ambient"].evaluation, scores={}).chart(),
        "thresholds": thresholds_chart(sets),
    }
    for name, chart in charts.items():
        chart.savefig(DOCS / "images" / f"papers-{name}.png", dpi=80)


def fill_page(sections: dict[str, str]) -> None:
    page = DOCS / "papers.md"
    marked = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)
    text = marked.sub(lambda found: f"{found[1]}\n{sections[found[2]]}\n\n{found[3]}", page.read_text("utf-8"))
    page.write_text(text, "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path, help="the folder that holds tasks/ and corpora/")
    bench = parser.parse_args().bench
    sets = {name: experiment(bench / "tasks" / f"{name}.jsonl.gz", RUNS | SWEEP, density=True) for name in SETS}
    on_full_texts = FACTORISATIONS | {"Semantic": RUNS["Semantic"]}
    full_texts = [
        full_text_section(name, experiment(bench / "corpora" / f"{name}.jsonl.gz", on_full_texts, density=False))
        for name in FULL_TEXTS
    ]
    sections = {
        "Osiński": claims_table(OSINSKI, sets),
        "Nguyen and Ho": claims_table(NGUYEN_HO, sets),
        "outliers": outliers_table(sets["odp-outliers"]),
        "labels": labels_table(sets["odp-separation"]),
        "full texts": "\n\n".join(full_texts),
        "measures": "\n\n".join(f"**{name}**\n\n{measures_table(found, RUNS)}" for name, found in sets.items()),
        "runs": table(["Run", "Algorithm"], ([run, f'`-a "{command}"`'] for run, command in RUNS.items())),
    }
    save_charts(sets)
    fill_page(sections)
    print(f"Wrote {DOCS / 'papers.md'} and its charts in {time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
