"""Tasks from the benchmarks' folder, without their answers, and from the folder `texts`.

A task is SET:LINE, a line of SET.jsonl.gz. SET:LINE:START:STOP:STEP is a slice of its documents, and SET:LINE:QUERY is
the first 150 that hold the query, in which _ stands for a space.

The benchmarks have no survey answers, and no requests or searches but in English. So a language model wrote the files
in `texts`, which are tasks such as texts/de-stadt.txt:0. A .tsv file has search results for the word in its name.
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
    task = _read_texts(set_name) if set_name.startswith("texts/") else _read_set(bench, set_name)[int(line)]
    documents, query = [{field: each.get(field, "") for field in FIELDS} for each in task["documents"]], task["query"]
    if len(choice) == 1:
        query = choice[0].replace("_", " ")
        word = re.compile(rf"\b{query}\b", re.IGNORECASE)
        documents = [each for each in documents if word.search(" ".join(each.values()))][:_MOST_FOUND]
    elif choice:
        documents = documents[slice(*map(int, choice))]
    return Task(documents, query)


def _read_texts(name: str) -> dict[str, Any]:
    path = Path(__file__).parent / name
    lines = path.read_text(encoding="utf-8").splitlines()
    query = path.stem.partition("-")[2] if path.suffix == ".tsv" else ""
    return {"query": query, "documents": [dict(zip(FIELDS, line.split("\t"), strict=False)) for line in lines]}


@cache
def _read_set(bench: Path, name: str) -> list[dict[str, Any]]:
    with gzip.open(bench / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
