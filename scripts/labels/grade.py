"""Grades more groups for the ranker.

    python scripts/labels/grade.py sheet BENCH FOLDER TASK... [-n N] [--encoder E]    # writes FOLDER/sheet.txt
    python scripts/labels/grade.py record FOLDER                  # adds FOLDER/marks.txt to grades.jsonl

The sheet shows some members of each topic, and its likeliest labels in alphabetical order, each with a letter.
marks.txt has a line such as `12 ec/dn = lost cards` for each: the topic's number, the good labels with the best first,
after the stroke the passable ones, and then any good label of the grader's own. A good one names what most members are
about, and could go on a slide unchanged but for capitals. The rest of those shown count as bad.
"""

import argparse
import json
import random
import re
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import numpy as np
from graded import BAD, BEST, GOOD, GRADES, PASSABLE, graded_tasks, label_hash
from tasks import read_task

import subtopic
from subtopic.engine.labels.ranker import fitted_ranker
from subtopic.engine.text.distinct import joined_text

MOST_TOPICS, MEMBERS_SHOWN, CHARACTERS_SHOWN = 50, 10, 150
LABELS_SHOWN = {"phrase": 10, "pair": 6, "subject": 4}
ALSO_SHOWN = ("share with all its words", "cosine")  # The phrase with the most of each, whatever the ranker thinks.
MARK = re.compile(r"^#?(\d+) +([a-z]*)/([a-z]*) *=?(.*)", re.MULTILINE)


def some_topics(bench: Path, name: str, **settings: Any) -> list[dict[str, Any]]:
    """As lines of grades.jsonl that have no grades yet."""
    documents, query = read_task(bench, name)
    topics = subtopic.cluster(documents, query=query, **settings).clusters
    drawn = random.Random(0).sample(topics, min(len(topics), MOST_TOPICS))
    merged = {"merged": True} if settings["n_clusters"] else {}
    return [{"task": name, "members": sorted(topic.documents), "grades": {}} | merged for topic in drawn]


def write_sheet(bench: Path, folder: Path, lines: list[dict[str, Any]]) -> None:
    sheet, shown = [], []
    for task in graded_tasks(bench, lines):
        rows, corpus = task.rows(fitted_ranker()), task.job.corpus
        sheet.append(f"== {task.name} [{corpus.lexicon.query}]")
        for number, (line, members) in enumerate(zip(task.lines, task.groups, strict=True)):
            labels = set()
            for kind, own in rows.items():
                best_first = [place for place in np.argsort(-own.scores) if own.group[place] == number]
                labels |= {own.labels[place] for place in best_first[: LABELS_SHOWN[kind]]}
            phrases = rows["phrase"]
            for feature in ALSO_SHOWN:
                values = np.where(
                    phrases.group == number, phrases.features.get(feature, 0) + phrases.scores / 100, -np.inf
                )
                labels |= {phrases.labels[values.argmax()]} if values.max() > -np.inf else set()
            in_order = sorted(labels, key=str.lower)
            sheet.append(f"#{len(shown)} ({len(members)})")
            for text in random.Random(0).sample(members.tolist(), min(len(members), MEMBERS_SHOWN)):
                sheet.append("- " + " ".join(joined_text(corpus.texts[text]).split())[:CHARACTERS_SHOWN])
            sheet.append("> " + "; ".join(map(" ".join, zip(ascii_lowercase, in_order, strict=False))))
            shown.append(line | {"shown": in_order})
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sheet.txt").write_text("\n".join(sheet) + "\n", encoding="utf-8")
    (folder / "groups.json").write_text(json.dumps(shown))


def record(folder: Path) -> None:
    lines = json.loads((folder / "groups.json").read_text())
    with GRADES.open("a") as file:
        for number, good, passable, own in MARK.findall((folder / "marks.txt").read_text(encoding="utf-8")):
            line = lines[int(number)]
            line["grades"] |= {label_hash(label.strip()): GOOD for label in own.split(";") if label.strip()}
            given = dict.fromkeys(passable, PASSABLE) | dict.fromkeys(good, GOOD) | dict.fromkeys(good[:1], BEST)
            for letter, label in zip(ascii_lowercase, line.pop("shown"), strict=False):
                line["grades"][label_hash(label)] = max(
                    given.get(letter, BAD), line["grades"].get(label_hash(label), BAD)
                )
            file.write(json.dumps(line, separators=(",", ":")) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    sheet = commands.add_parser("sheet")
    sheet.add_argument("bench", type=Path)
    sheet.add_argument("folder", type=Path)
    sheet.add_argument("tasks", nargs="+")
    sheet.add_argument("-n", type=int, help="the number of topics")
    sheet.add_argument("--encoder", default="static")
    commands.add_parser("record").add_argument("folder", type=Path)
    given = parser.parse_args()
    if given.command == "record":
        record(given.folder)
        return
    settings = {"n_clusters": given.n, "options": {"encoder": given.encoder}}
    lines = [line for name in given.tasks for line in some_topics(given.bench, name, **settings)]
    write_sheet(given.bench, given.folder, lines)


if __name__ == "__main__":
    main()
