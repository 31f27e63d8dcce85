"""Tasks from the benchmarks' folder, without their answers.

A task is SET:LINE, a line of SET.jsonl.gz. SET:LINE:START:STOP:STEP is a slice of its documents, and SET:LINE:QUERY is
the first 150 that hold the query, in which _ stands for a space.
"""

import gzip
import json
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

FIELDS = ("title", "snippet")
_MOST_FOUND = 150


class Task(NamedTuple):
    documents: list[dict[str, str]]
    query: str


def read_task(bench: Path, name: str) -> Task:
    set_name, line, *choice = name.split(":")
    task = _read_set(bench / f"{set_name}.jsonl.gz")[int(line)]
    documents, query = [{field: each[field] for field in FIELDS} for each in task["documents"]], task["query"]
    if len(choice) == 1:
        query = choice[0].replace("_", " ")
        word = re.compile(rf"\b{query}\b", re.IGNORECASE)
        documents = [each for each in documents if word.search(" ".join(each.values()))][:_MOST_FOUND]
    elif choice:
        documents = documents[slice(*map(int, choice))]
    return Task(documents, query)


@cache
def _read_set(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
