import gzip
import io
import json

import pytest
import xlsxwriter
from plain import result_of, topic

import subtopic
from subtopic.readers.categories import categories_in
from subtopic.writers import View, writer_of

NAMES = {"Lost card": [], "Fees, charges": [], "C#": []}
EXAMPLES = {"Lost card": ["I lost it", "It was stolen"], "Café": ["Cold, weak coffee"], "Other": []}
NESTED = {"Cards": ["About cards", {"Lost": ["I lost it"], "PIN": []}], "Fees": []}


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.txt", "Lost card\n\nFees, charges\nC#", NAMES),
        ("a.md", "# My list\n- Lost card\n- Fees, charges\n* C#\n", NAMES),
        ("a.csv", 'Category\nLost card\n"Fees, charges"\nC#\n', NAMES),
        ("a.csv", 'Lost card\n"Fees, charges"\nC#\n', NAMES),
        ("a.json", json.dumps(list(NAMES)), NAMES),
        (
            "a.csv",
            'name,example\nLost card,I lost it\nCafé,"Cold, weak coffee"\nLost card,It was stolen\nOther,\n',
            EXAMPLES,
        ),
        ("a.csv", "Example;Category\nI lost it;Lost card\nIt was stolen;\nCold, weak coffee;Café\n;Other\n", EXAMPLES),
        ("a.csv", 'Lost card,I lost it,It was stolen\nCafé,"Cold, weak coffee",\nOther,,\n', EXAMPLES),
        (
            "a.csv",
            'id,Topic,Examples\n1,Lost card,"I lost it\nIt was stolen"\n2,Café,"Cold, weak coffee"\n3,Other,\n',
            EXAMPLES,
        ),
        ("a.txt", "Lost card\tI lost it\tIt was stolen\nCafé\tCold, weak coffee\t\nOther\t\t\n", EXAMPLES),
        ("a.txt", "Cards\n  > About cards\n  Lost\n    > I lost it\n  PIN\nFees\n", NESTED),
        ("a.txt", "Cards\n\tLost\n\t\t> I lost it\n\t> About cards\n\tPIN\nFees\n", NESTED),
        ("a.txt", "Cards\n> About cards\n  Lost\n  > I lost it\n  PIN\nFees\n", NESTED),
        ("a.csv", "topic,sub-topic,description\nCards,,About cards\nCards,Lost,I lost it\n,PIN,\nFees,,\n", NESTED),
        ("a.json", json.dumps(NESTED), NESTED),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_kind_of_file_gives_the_same_categories(name, text, expected, encoding):
    assert categories_in(text.replace("\n", "\r\n").encode(encoding), name) == expected


def test_a_workbook_and_a_gzipped_list_are_read(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([("Category", "Example"), ("Lost card", "I lost it"), (404, "Not found")]):
            sheet.write_row(number, 0, row)
    assert subtopic.read_categories(tmp_path / "a.xlsx") == {"Lost card": ["I lost it"], "404": ["Not found"]}
    (tmp_path / "a.gz").write_bytes(gzip.compress("\n".join(NAMES).encode()))
    assert subtopic.read_categories(tmp_path / "a.gz") == NAMES


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "", "a.txt: there are no categories"),
        ("a.csv", "", "a.csv: there are no categories"),
        ("a.txt", "Fees\nCards\nfees\n", "a.txt: the category 'fees' is given twice"),
        ("a.csv", "name\nFees\nCards\nFees\n", "a.csv: the category 'Fees' is given twice"),
        ("a.csv", "name,example\n,I lost it\n", "a.csv, row 2: a category's name can't be blank"),
        ("a.txt", "  > I lost it\n", "a.txt, line 1: this example has no category above it"),
    ],
)
def test_a_bad_file_names_its_fault(name, text, message):
    with pytest.raises(subtopic.SubtopicError, match=message):
        categories_in(text.encode(), name)


def test_any_label_comes_back_as_it_was_written():
    labels = ["# of items", "> 5 days", "- minus", "\\share", "a > b", "#tag"]
    records = [{"text": f"Text\n{number}"} for number in range(len(labels))]
    result = result_of(records, *(topic(label, [number]) for number, label in enumerate(labels)))
    writer_of("categories").write(result, stream := io.BytesIO(), View())
    assert categories_in(stream.getvalue(), "a.txt") == {
        label: [f"Text {number}"] for number, label in enumerate(labels)
    }
