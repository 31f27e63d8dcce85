import datetime

import openpyxl
import pytest
from plain import result_of, topic

from subtopic.writers.workbook import book, documents

pytestmark = pytest.mark.filterwarnings("ignore:.*extension is not supported")  # openpyxl, of the bars in cells.


@pytest.fixture(params=["in memory", "through files"])
def workbook(request, tmp_path, monkeypatch):
    if request.param == "through files":
        monkeypatch.setattr(book, "_MOST_IN_MEMORY", 0)

    def workbook(result, **columns):
        result.to_excel(tmp_path / "report.xlsx", **columns)
        return openpyxl.load_workbook(tmp_path / "report.xlsx")

    return workbook


@pytest.mark.parametrize("text", ["=1+1", "{=A1}", "+1-2", "@SUM(A1)", "http://a.example", "<r><t>a</r>", "<r></r>"])
def test_users_text_stays_text_on_every_sheet(workbook, text):
    records = [{"text": text, text: text, "day": "2024-01-01"}]
    sheets = workbook(result_of(records, topic(text, [0], topic(text, [0]))), by=[text], date="day")
    cells = [cell for sheet in sheets.worksheets for row in sheet.iter_rows() for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]
    assert [cell.value for cell in sheets["Documents"][2]][:2] == [text, text]
    assert sheets["Topics"]["A5"].value == text


def test_ids_stay_as_written_while_numbers_and_dates_can_be_computed_with(workbook):
    columns = {
        "zip": ["00501", "12345"],
        "tweet": [1234567890123456789, 2],
        "card": ["4111111111111111", "1E5"],
        "price": ["12.50", "-3"],
        "stars": ["4", "N/A"],
        "day": ["2024-03-01", None],
        "tags": [["a", "b"], float("nan")],
    }
    records = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    sheet = workbook(result_of(records), mean=["stars"])["Documents"]
    assert [row[1:8] for row in sheet.values][1:] == [
        ("00501", "1234567890123456789", "4111111111111111", 12.5, 4, datetime.datetime(2024, 3, 1), "a; b"),
        ("12345", "2", "1E5", -3, "N/A", None, None),
    ]
    assert sheet["E2"].number_format == "0.00"


def test_sheets_have_legal_names_and_frozen_headers(workbook):
    names = [f"Where/when did you buy it? [{'😀' * 9} {number}]" for number in (1, 2)]
    sheets = workbook(result_of([dict.fromkeys(names, "a\x00\ud800")], topic("A", [0])), by=names)
    assert sheets.sheetnames == [
        *("Topics", "By Where when did you buy it 😀", "By Where when did you buy it 2", "Documents", "Notes")
    ]
    assert [sheet.freeze_panes for sheet in sheets] == ["B5", "B5", "B5", "A2", "A2"]


def test_what_does_not_fit_goes_on_or_is_said(workbook, monkeypatch):
    monkeypatch.setattr(documents, "MOST_ROWS", 2)
    sheets = workbook(result_of([{"long": "x" * 40_000}, {}, {}]))
    assert (sheets["Documents 2"]["A2"].value, len(sheets["Documents"]["B2"].value)) == ("Text 2", 32_767)
    assert "Cells cut to Excel's limit" in sheets["Notes"]["B2"].value


def test_no_documents_give_a_workbook(workbook):
    assert workbook(result_of([]), by=["a"], date="b")["Topics"]["A1"].value == "0 topics in 0 documents"
