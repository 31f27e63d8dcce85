"""The map's time and faithfulness, and how typical and varied quotes are."""

import io
import time
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
from harness import Bench, heading, row
from scipy.spatial import KDTree

import subtopic
from subtopic.writers import View
from subtopic.writers.figures.files import write
from subtopic.writers.rows import best_fits

NEIGHBOURS = 10
QUOTED_FROM = 8  # In a smaller topic there is little to choose.


def maps(bench: Bench) -> None:
    heading("", "Documents", "Clustering", "Coordinates", "SVG", "Map ÷ clustering", "Same topic", "Same category")
    for name in ("stackoverflow", "banking"):
        (task,) = bench.tasks(f"corpora/{name}")
        _map(name, task["documents"])


def _map(name: str, documents: list[dict[str, Any]]) -> None:
    _clustered(documents[:50]).plot()  # Loads the word table and Matplotlib.
    times = [time.process_time()]
    result = _clustered(documents)
    times.append(time.process_time())
    places = result.coordinates()
    times.append(time.process_time())
    write(result, io.BytesIO(), View(coordinates=lambda: places))
    clustering, layout, drawing = np.diff([*times, time.process_time()])
    first = best_fits(result.clusters)
    topics = [first[position][0].label if position in first else str(position) for position in range(len(documents))]
    answers = [document["topics"][0] for document in documents]
    seconds = (f"{each:.1f} s" for each in (clustering, layout, drawing))
    shares = (f"{_neighbour_share(places, labels):.0%}" for labels in (topics, answers))
    row(name, f"{len(documents):,}", *seconds, f"{(layout + drawing) / clustering:.1f}", *shares)


def _neighbour_share(places: np.ndarray, labels: Sequence[str]) -> float:
    placed = ~np.isnan(places[:, 0])
    nearest = KDTree(places[placed]).query(places[placed], NEIGHBOURS + 1)[1][:, 1:]
    numbers = np.unique(labels, return_inverse=True)[1][placed]
    return float(np.mean(numbers[nearest] == numbers[:, None]))


def quotes(bench: Bench) -> None:
    heading("", "Most typical three: typical", "alike", "Quotes: typical", "alike")
    for name in ("corpora/banking", "corpora/stackoverflow", "tasks/ambient"):
        figures = []
        for task in bench.tasks(name):
            result = _clustered(task["documents"], task["query"])
            for topic in result.clusters:
                if len(topic.documents) >= QUOTED_FROM:
                    choices = topic.documents[:3], result.quotes(topic, 3)
                    figures.append([_judged(task["documents"], topic, chosen) for chosen in choices])
        row(name, *(f"{figure:.2f}" for figure in np.nanmean(figures, axis=0).ravel()))


def _judged(documents: list[dict[str, Any]], topic: subtopic.Topic, chosen: Sequence[int]) -> tuple[float, float]:
    """How common the chosen ones' answers are in the topic beside its commonest, and their most shared words."""
    counts = Counter(answer for position in topic.documents for answer in documents[position]["topics"])
    own = [max((counts[answer] for answer in documents[position]["topics"]), default=0) for position in chosen]
    words = [set("{title} {snippet}".format_map(documents[position]).lower().split()) for position in chosen]
    alike = max((len(one & other) / len(one | other) for one, other in combinations(words, 2)), default=np.nan)
    return np.mean(own) / max(counts.values(), default=np.nan), alike


def _clustered(documents: list[dict[str, Any]], query: str = "") -> subtopic.Result:
    return subtopic.cluster([{key: each[key] for key in ("title", "snippet")} for each in documents], query=query)
