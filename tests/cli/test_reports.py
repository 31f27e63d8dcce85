import csv
import json
import random
import shutil
import subprocess
from collections import Counter
from datetime import datetime, timedelta
from statistics import mean

import openpyxl
import pytest

import subtopic

pytestmark = pytest.mark.filterwarnings("ignore:.*extension is not supported")  # openpyxl, of the bars in cells.

TROUBLES = ["lost my card", "was charged an extra fee", "forgot the password", "wait for a refund", "cannot transfer"]
PLACES = ["abroad", "at the airport", "on the website", "in a shop", "last night", "again", "on my phone"]
LIKED, IMPROVE = "What did you like?", "What could we improve, if anything?"


def write_table(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def tickets(path, count):
    chance = random.Random(0)
    rows = [
        {
            "id": f"{number:06}",
            "created": f"{datetime(2024, 1, 1) + timedelta(days=chance.uniform(0, 366)):%d/%m/%Y %H:%M}",
            "product": chance.choice(["Card", "App", "Savings"]),
            "rating": chance.randint(1, 5),
            "message": f"I {' and '.join(chance.sample(TROUBLES, chance.choice([1, 1, 2])))} {chance.choice(PLACES)}",
        }
        for number in range(count)
    ]
    write_table(path, rows)
    return rows


def records(sheet, header=0):
    """The rows below the header, as far as the first gap."""
    names, *rows = list(sheet.values)[header:]
    end = next((number for number, row in enumerate(rows) if not any(row)), None)
    return [dict(zip(names, row, strict=True)) for row in rows[:end]]


def check_counts(path, given, count):
    book = openpyxl.load_workbook(path)
    rows = records(book["Documents"])
    assert [{name: row[name] for name in given[0]} for row in rows] == given
    members = {"(unclustered)": [], "All documents": rows}
    for row in rows:
        others = row["other_topics"].split("; ") if row["other_topics"] and count == "each" else []
        for label in [row["topic"] or "(unclustered)", *others]:
            members.setdefault(label, []).append(row)
    tables = [records(book[name], header=3) for name in ("Topics", "By product", "Trend")]
    assert {topic["Topic"] for topic in tables[0]} >= set(members)
    for topic, products, months in zip(*tables, strict=True):
        own = members.get(topic["Topic"], [])
        assert (topic["Documents"], topic["Share"]) == (len(own), pytest.approx(len(own) / len(rows), abs=1e-6))
        assert topic["Mean rating"] == (pytest.approx(mean(row["rating"] for row in own)) if own else None)
        assert Counter(dict(list(products.items())[2:])) == Counter(row["product"] for row in own)
        assert Counter(dict(list(months.items())[2:])) == Counter(f"2024-{row['created'][3:5]}" for row in own)


@pytest.mark.parametrize("count", ["each", "first"])
def test_a_workbooks_counts_follow_from_its_rows(command, tmp_path, count):
    given = tickets(tmp_path / "in.csv", 200)
    assert command(f"cluster in.csv --by product --mean rating --date created --count {count} -o out.xlsx")[0] == 0
    assert any(row["other_topics"] for row in records(openpyxl.load_workbook(tmp_path / "out.xlsx")["Documents"]))
    check_counts(tmp_path / "out.xlsx", given, count)


@pytest.mark.outside
def test_libreoffice_opens_a_report_on_3000_tickets(command, tmp_path):
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    given = tickets(tmp_path / "in.csv", 3000)
    assert command("cluster in.csv --by product --by rating --mean rating --date created -o out.xlsx")[0] == 0
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    converting = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "opened", "out.xlsx"]
    subprocess.run(converting, check=True, capture_output=True, timeout=300)
    check_counts(tmp_path / "opened/out.xlsx", given, "each")
    assert openpyxl.load_workbook(tmp_path / "opened/out.xlsx")["Trend chart"]._charts


def test_the_tree_shows_every_column_and_a_sparkline(command, tmp_path):
    tickets(tmp_path / "in.csv", 200)
    _, out, _ = command("cluster in.csv --by product --by rating --mean rating --date created")
    for shown in ("  product   App: ", "  rating   1: ", "  rating   mean ", "█", "by month, 2024-01 to 2024-12"):
        assert shown in out


def test_timestamps_give_a_column_for_each_month(command, tmp_path):
    tickets(tmp_path / "in.csv", 200)
    _, out, err = command("cluster in.csv --by created --format csv")
    assert out.splitlines()[0].split(",")[1:] == [f"2024-{month:02}" for month in range(1, 13)]
    assert "counts in each of its topics" in err


@pytest.mark.parametrize(
    ("options", "shown"),
    [("-o a.svg", "colour of its first topic"), ("-o Sizes.svg", "%)"), ("--date created -o a.svg", "per month")],
)
def test_the_figure_follows_the_name_and_the_options(command, tmp_path, options, shown):
    tickets(tmp_path / "in.csv", 40)
    assert command(f"cluster in.csv {options}")[0] == 0
    assert shown in (tmp_path / options.split()[-1]).read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-o trend.png", "needs --date"),
        ("--figure map", "--figure needs one of the formats"),
        ("--figure pie -o a.svg", "unknown figure"),
        ("--by product -o map.svg", "no figure shows --by"),
        ("--questions --format html", "name them with -o"),
    ],
)
def test_what_cannot_be_shown_is_refused(command, tmp_path, options, cause):
    tickets(tmp_path / "in.csv", 5)
    status, _, err = command(f"cluster in.csv {options}")
    assert (status, cause in err, len(list(tmp_path.iterdir()))) == (2, True, 1)


@pytest.fixture
def survey(tmp_path):
    rows = [
        {
            "id": number,
            LIKED: f"The {['friendly staff', 'tasty pizza'][number % 2]} {place}",
            IMPROVE: f"The {['long queue', 'dirty toilets'][number // 2 % 2]} {place}" if number > 3 else "",
        }
        for number, place in enumerate(PLACES * 4)
    ]
    write_table(tmp_path / "in.csv", rows)
    return rows


def test_each_question_gets_its_own_topics(command, survey):
    data = json.loads(command("cluster in.csv --questions --summary --format json")[1])["questions"]
    assert [each.pop("summary")["documents"] for each in data.values()] == [28, 24]
    assert data == {name: subtopic.cluster(survey, fields=[name]).to_dict() for name in (LIKED, IMPROVE)}
    assert f"topic: {LIKED},subtopic: {LIKED}" in command("cluster in.csv --questions --format csv")[1]


def test_people_get_questions_apart_unasked_while_programs_get_one_shape(command, survey, tmp_path):
    liked, improve = command("cluster in.csv")[1].split(IMPROVE)
    assert ("pizza" in liked, "queue" in liked, "queue" in improve) == (True, False, True)
    assert command("cluster in.csv -o out.xlsx")[0] == 0
    assert {"Q1 Topics", "Q2 Topics", "Documents"} <= set(openpyxl.load_workbook(tmp_path / "out.xlsx").sheetnames)
    _, out, err = command("cluster in.csv --format json")
    assert ("clusters" in json.loads(out), "--questions gives each its own" in err) == (True, True)
    assert IMPROVE not in command("cluster in.csv --fields", f'{LIKED},"{IMPROVE}"')[1]


def test_files_that_hold_one_result_are_numbered(command, survey, tmp_path):
    assert command("cluster in.csv --questions -o sizes.svg --save my.topics")[0] == 0
    assert {path.name for path in tmp_path.glob("*-*")} == {"sizes-1.svg", "sizes-2.svg", "my-1.topics", "my-2.topics"}
    assert subtopic.load(tmp_path / "my-2.topics").layout.fields == (IMPROVE,)
