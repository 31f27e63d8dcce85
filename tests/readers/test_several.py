"""Several sheets, files or a folder of exports as one list, and Parquet."""

import io
import json
import sys

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from reading import SAID, loaded, said, workbook

import subtopic
from subtopic import LimitError, SubtopicError
from subtopic.base.documents import gather
from subtopic.readers import read_bytes


def table(texts, header="id,text"):
    return header + "\n" + "".join(f"{n},{text}\n" for n, text in enumerate(texts))


def ris(texts):
    return "".join(f"TY  - JOUR\nTI  - A title\nAB  - {text}\nER  - \n" for text in texts)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


def last_field(documents):
    return [record[gather(documents)[1].fields[-1]] for record in documents]


def test_sheets_with_the_same_columns_are_one_table():
    book = workbook(
        May=[("id", "text"), *enumerate(SAID[:2])],
        Notes=[["About"], ["Exported in July"]],
        June=[["June"], [], ("Text", "id"), *((text, 9) for text in SAID[2:])],
    )
    documents = loaded(book, "a.xlsx")
    assert last_field(documents) == SAID
    assert [record["sheet"] for record in documents] == ["May"] * 2 + ["June"] * 4
    assert "not 'Notes'" in documents.warnings[0]


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on a process's memory")
def test_a_huge_sheet_does_not_stand_in_the_way_of_the_others():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Archive"
    book.active["A1"] = book.active["XFD1048576"] = "old"
    book.create_sheet("Now").append([SAID[0]])
    book.save(saved)
    assert said(saved.getvalue(), "a.xlsx", sheet="Now") == SAID[:1]
    documents = loaded(saved.getvalue(), "a.xlsx")
    assert len(documents) == 1
    assert "sheet 'Archive': its cells take more" in documents.warnings[0]


def test_a_workbooks_values_come_out_as_they_show():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [("zip", "text", "id", "n"), ("01067", "one\ntwo", 123, 5)]:
        book.active.append(row)
    book.active["C2"].number_format = "00000"
    book.save(saved)
    assert list(loaded(saved.getvalue(), "a.xlsx")[0].items()) == [
        ("zip", "01067"),
        ("text", "one\ntwo"),
        ("id", "00123"),
        ("n", 5),
    ]


FOLDERS = {
    "tables": {"1.csv": table(SAID[:3]), "2.csv": table(SAID[3:]), "README.txt": "Two exports."},
    "tagged text": {"1.txt": ris(SAID[:3]), "2.txt": ris(SAID[3:])},
    "tabbed text": {"1.txt": table(SAID[:3]).replace(",", "\t"), "2.txt": table(SAID[3:]).replace(",", "\t")},
    "other names": {"1.csv": table(SAID[:2], "id,Body"), "2.csv": table(SAID[2:])},
    "other formats": {"1.csv": table(SAID[:2], "Title,Abstract"), "2.ris": ris(SAID[2:])},
    "a record in each": {f"{n}.json": json.dumps({"id": n, "body": text}) for n, text in enumerate(SAID)},
    "days of a chat": {
        "channels.json": json.dumps([{"name": "help", "purpose": {"value": "Ask anything about the shop here"}}]),
        "help/1.json": json.dumps([{"text": text} for text in SAID[:3]]),
        "help/2.json": json.dumps([{"text": text, "edited": True} for text in SAID[3:]]),
        "users.json": json.dumps([{"name": "kim", "profile": {"title": "Head of all things"}}]),
    },
    "texts with an index": {"index.csv": "file,label\n0.txt,a\n", **{f"{n}.txt": text for n, text in enumerate(SAID)}},
}


@pytest.mark.parametrize("name", FOLDERS)
def test_a_folder_gives_the_documents_of_its_files(tmp_path, name):
    write(tmp_path, FOLDERS[name])
    documents = subtopic.read(tmp_path)
    assert last_field(documents) == SAID
    unread = set(FOLDERS[name]) - {record["file"] for record in documents}
    assert all(file in documents.warnings[0] for file in unread)


def test_a_folder_names_the_encodings_of_its_texts(tmp_path):
    for encoding in ("utf-8", "utf-16"):
        (tmp_path / f"{encoding}.txt").write_text("Größe", encoding)
    documents = subtopic.read(tmp_path)
    assert (last_field(documents), documents.encoding) == (["Größe"] * 2, "utf-16")


def test_several_files_are_one_list_that_hides_no_column(tmp_path):
    write(tmp_path, {"b.csv": table(SAID[:2], "file,text"), "a.txt": "\n".join(SAID[2:])})
    documents = subtopic.read([tmp_path / "b.csv", tmp_path / "a.txt"])
    assert last_field(documents) == SAID
    assert documents[0] == {"file": "0", "text": SAID[0], "file (3)": str(tmp_path / "b.csv")}


def parquet(**columns):
    saved = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(columns), saved)
    return saved.getvalue()


def test_parquet_keeps_its_values():
    vectors = pyarrow.array([[0.5, 1.0]] * 6, pyarrow.list_(pyarrow.float32(), 2))
    data = parquet(id=["007"] * 6, said=SAID, vector=vectors, user=[{"age": None}] * 6)
    assert loaded(data, "a")[0] == {"id": "007", "said": SAID[0], "vector": [0.5, 1.0], "user": {"age": None}}
    assert said(data, "a.parquet") == SAID


def test_parquet_that_is_cut_or_unpacks_too_far_is_refused():
    with pytest.raises(SubtopicError, match="can't be read as Parquet"):
        loaded(parquet(text=SAID)[:-9], "a.parquet")
    with pytest.raises(LimitError):
        read_bytes(parquet(text=["word " * 100] * 5000), "a.parquet", limit=10**6)


def test_parquet_says_what_to_install(monkeypatch):
    data = parquet(text=SAID)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(SubtopicError, match="parquet extra"):
        loaded(data, "a.parquet")
