"""Choosing how a file is read, and what is said of one that can't be."""

import io
import shutil
import subprocess
import zipfile

import openpyxl
import pytest
from corpora import about
from playwright.sync_api import expect

import subtopic

ANSWERS = about("solar panel roof", "red wine cellar")


@pytest.fixture(scope="module")
def workbooks(tmp_path_factory):
    """A folder with a survey as LibreOffice saves it. Its archive has more rows than a server takes."""
    if not (office := shutil.which("soffice")):
        pytest.skip("needs LibreOffice")
    folder = tmp_path_factory.mktemp("workbooks")
    book = openpyxl.Workbook()
    book.active.title = "This month"
    for row in [["Customer survey"], [], ["No.", "comment"], *enumerate(ANSWERS)]:
        book.active.append(row)
    archive = book.create_sheet("Archive")
    for row in [["old note"], *([f"an old note, number {number}"] for number in range(20_001))]:
        archive.append(row)
    book.save(folder / "survey.xlsx")
    for format in ("xlsx", "ods"):
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [office, profile, "--headless", "--convert-to", format, "--outdir", "saved", "survey.xlsx"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=120)
    return folder / "saved"


@pytest.mark.parametrize("format", ["xlsx", "ods"])
def test_a_sheet_is_chosen_from_a_workbook_whose_archive_is_too_large(start, workbooks, format):
    start.expect_failure(413)
    start.page.set_input_files("input[type=file]", workbooks / f"survey.{format}")
    start.button("Choose how to read it").click()
    start("dialog").get_by_label("Sheet").select_option("This month")
    start.button("Read it again").click()
    start.shows(subtopic.cluster(ANSWERS))
    assert [row["comment"] for row in start.exported_rows()] == ANSWERS


def test_the_header_row_and_the_encoding_are_chosen_and_copied_as_code(start):
    answers = about("żółty płaszcz", "świeży chleb")
    start.open_file(
        "a.csv", "\n".join(["ankieta;2024", "nr;uwagi", *(f"1;{each}" for each in answers)]).encode("cp1250")
    )
    start.button("File options").click()
    start("dialog").get_by_label("Encoding").select_option("windows-1250")
    start("dialog").get_by_label("Row that names").fill("2")
    start.button("Read it again").click()
    expect(start(".card .line")).to_have_text(answers)
    start.button("uwagi").click()
    start("summary").filter(has_text="Copy as code").click()
    expect(start("pre")).to_contain_text('read("a.csv", header=2, encoding="windows-1250")')


def test_a_notice_offers_the_choice_and_names_no_flag(start):
    book = openpyxl.Workbook()
    for sheet, heading in ((book.active, "comment"), (book.create_sheet("Notes"), "note")):
        for text in (heading, *ANSWERS):
            sheet.append([text])
    book.save(content := io.BytesIO())
    start.open_file("two.xlsx", content.getvalue())
    expect(start(".warning")).to_contain_text("'Notes'")
    expect(start(".warning")).not_to_contain_text("--")
    expect(start(".warning button")).to_have_text("Choose how to read it")


def test_every_column_is_offered_under_its_whole_heading_and_a_search_keeps_the_choice(start):
    heading = "Thinking about your most recent visit to one of our shops, what did you "
    records = [{"text": each, f"{heading}like?": "", f"{heading}miss?": ""} for each in ANSWERS * 50]
    records[1::2] = [each | {f"{heading}like?": "staff", f"{heading}miss?": "time"} for each in records[1::2]]
    start.open_file("a.json", records)
    start.tune()
    expect(start(".columns bdi")).to_have_text(list(records[0]))
    assert start(".columns bdi").evaluate_all("all => all.every((each) => each.scrollWidth <= each.clientWidth)")

    start.search("mercury")
    start.control("snippet").uncheck()
    expect(start.button("title")).to_be_visible()
    start.search("planet")
    expect(start("h1.trail")).to_have_text("planet")
    expect(start.button("title")).to_be_visible()


def test_a_document_or_a_picture_is_refused_as_what_it_is(start):
    with zipfile.ZipFile(letter := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<w:document/>")
    picture = b'<svg xmlns="http://www.w3.org/2000/svg"><text>red wine</text><text>white wine</text></svg>'
    start.expect_failure(400)
    for name, content, kind in (("a.docx", letter.getvalue(), "word processor"), ("b.svg", picture, "SVG drawing")):
        start.open_file(name, content)
        expect(start(".failure")).to_contain_text(name)
        expect(start(".failure")).to_contain_text(kind)


def test_a_dropped_folder_is_called_a_folder(start, tmp_path):
    browser = start.page.context.new_cdp_session(start.page)
    dragged = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 99, "y": 99, "data": dragged})
    expect(start(".toast")).to_contain_text("That is a folder")


def test_a_file_that_changes_on_disk_can_still_be_tuned(start, tmp_path):
    (file := tmp_path / "answers.txt").write_text("\n".join(ANSWERS))
    start.page.set_input_files("input[type=file]", file)
    start.shows(subtopic.cluster(ANSWERS))
    file.unlink()
    start.tune()
    start.control("Number of clusters").fill("1")
    start.shows(subtopic.cluster(ANSWERS, n_clusters=1))
