"""Compares two versions' top-level labels blind, on tasks that the ranker was not fitted to.

    python scripts/labels/blind.py sheets BENCH SHEETS KEY --against OTHER/src    # writes the two folders
    python scripts/labels/blind.py total SHEETS KEY

Give a grader SHEETS alone. Its README.txt says what to do.
"""

import argparse
import html
import json
import os
import random
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from scipy.stats import binomtest
from tasks import read_task

import subtopic

DRAWN, ON_A_SHEET, MEMBERS_SHOWN, CHARACTERS_SHOWN = 200, 100, 8, 160
WHOLE_AND_HALVES = ("", ":0:100:1", ":100:200:1")
HELD_OUT = {
    "lists": [
        *(f"tasks/ambient:{line}" for line in range(1, 44, 2)),
        *(f"tasks/moresque:{line}" for line in range(1, 114, 4)),
        *(f"corpora/web-unlabelled:{line}" for line in range(7)),
    ],
    "collections": [
        "corpora/reviews:0",
        "corpora/stackoverflow:0:3:20000:5",
        *(f"corpora/{name}:0:{start}:20000:5" for name in ("banking", "ohsumed", "reuters") for start in (3, 4)),
        *(f"corpora/odp:0:{start}:35000:12" for start in (5, 7)),
    ],
    "languages": [
        *(f"tasks/news-german:{line}{part}" for line in range(1, 10, 2) for part in WHOLE_AND_HALVES),
        *(f"corpora/languages:{line}{part}" for line in range(3) for part in WHOLE_AND_HALVES),  # de, fr and es.
    ],
}
INSTRUCTIONS = """Each entry has a number, a topic's label, any query, and some random members.
A label is good if it names what most members are about, and could go on a slide unchanged but for capitals.
Beside each sheet NAME.txt, write NAME.marks with a line for each entry: "12 y" if its label is good, or "12 n".
"""


def drawn_topics(bench: Path, names: list[str]) -> list[dict[str, Any]]:
    draw, topics = random.Random(0), []
    for name in names:
        documents, query = read_task(bench, name)
        for topic in subtopic.cluster(documents, query=query).clusters:
            shown = draw.sample(sorted(topic.documents), min(len(topic.documents), MEMBERS_SHOWN))
            members = [" ".join(html.unescape(" ".join(documents[at].values())).split()) for at in shown]
            size = len(topic.documents)
            topics.append({"task": name, "query": query, "label": topic.label, "size": size, "members": members})
    return draw.sample(topics, min(len(topics), DRAWN))


def topics_of_other(source: Path, bench: Path, kind: str) -> list[dict[str, Any]]:
    command = [sys.executable, __file__, "topics", str(bench), kind]
    return list(json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(source)})))


def entry(number: int, topic: dict[str, Any]) -> str:
    query = f", query: {topic['query']}" if topic["query"] else ""
    members = "".join(f"- {member[:CHARACTERS_SHOWN]}\n" for member in topic["members"])
    return f"#{number} {topic['label']}  ({topic['size']} members{query})\n{members}"


def write_sheets(bench: Path, sheets: Path, key: Path, other: Path) -> None:
    answers: list[dict[str, str]] = []
    for folder in (sheets, key):
        folder.mkdir(parents=True, exist_ok=True)
    (sheets / "README.txt").write_text(INSTRUCTIONS)
    for kind, names in HELD_OUT.items():
        topics = [("this", topic) for topic in drawn_topics(bench, names)]
        topics += [("other", topic) for topic in topics_of_other(other, bench, kind)]
        random.Random(0).shuffle(topics)
        entries = [entry(number, topic) for number, (_, topic) in enumerate(topics, len(answers))]
        for sheet, start in enumerate(range(0, len(entries), ON_A_SHEET), 1):
            text = "\n".join(entries[start : start + ON_A_SHEET])
            (sheets / f"{kind}-{sheet}.txt").write_text(text, encoding="utf-8")
        answers += [
            {"kind": kind, "version": own, "task": each["task"], "label": each["label"]} for own, each in topics
        ]
    (key / "key.json").write_text(json.dumps(answers, indent=0))


def total(sheets: Path, key: Path) -> None:
    answers = json.loads((key / "key.json").read_text())
    written = "\n".join(file.read_text() for file in sheets.glob("*.marks"))
    marks = {int(number): mark == "y" for number, mark in re.findall(r"(\d+) +([yn])\b", written)}
    if missing := sorted(set(range(len(answers))) - set(marks)):
        sys.exit(f"{len(missing)} entries have no mark, the first being {missing[0]}")
    grades = defaultdict(list)
    for number, answer in enumerate(answers):
        grades[answer["kind"], answer["version"]].append(marks[number])
    for (kind, version), own in sorted(grades.items()):
        low, high = binomtest(sum(own), len(own)).proportion_ci(method="wilson")
        print(f"{kind:12} {version:6} {sum(own) / len(own):.0%} of {len(own)} (95%: {low:.0%} to {high:.0%})")  # noqa: T201


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    sheets, totals, topics = map(commands.add_parser, ("sheets", "total", "topics"))
    for command in (sheets, topics):
        command.add_argument("bench", type=Path)
    for command in (sheets, totals):
        command.add_argument("sheets", type=Path)
        command.add_argument("key", type=Path)
    sheets.add_argument("--against", type=Path, required=True, help="the src folder of another version")
    topics.add_argument("kind", choices=HELD_OUT)
    given = parser.parse_args()
    if given.command == "sheets":
        write_sheets(given.bench, given.sheets, given.key, given.against)
    elif given.command == "total":
        total(given.sheets, given.key)
    else:
        json.dump(drawn_topics(given.bench, HELD_OUT[given.kind]), sys.stdout)


if __name__ == "__main__":
    main()
