import gzip
import io
import sys
import zipfile

import openpyxl
import pytest

import subtopic
from subtopic import LimitError
from subtopic.base.limits import MAX_INPUT_BYTES
from subtopic.readers import numbered_lines, parse_json, read_bytes

GZIP_BOMB = gzip.compress(b"a" * 10_000_000) * 1000


def refusal(data, name, limit=MAX_INPUT_BYTES):
    with pytest.raises(LimitError) as caught:
        read_bytes(data, name, limit=limit)
    return str(caught.value)


def test_a_gzip_bomb_is_refused(tmp_path):
    assert "compression bombs" in refusal(GZIP_BOMB, "a.txt.gz")
    (tmp_path / "a.gz").write_bytes(GZIP_BOMB)
    with pytest.raises(LimitError, match="compression bombs"):
        list(numbered_lines(tmp_path / "a.gz"))


def test_the_callers_limit_counts_unpacked_bytes():
    assert refusal(gzip.compress(b"a\n" * 501), "a.gz", 1000) == "a.gz is past the limit of 1000 bytes once unpacked"
    assert len(read_bytes(gzip.compress(b"a\n" * 500), "a.gz", limit=1000)) == 500


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.csv").open("wb") as stream:
        stream.truncate(MAX_INPUT_BYTES + 1)
    with pytest.raises(LimitError, match="2 GB"):
        subtopic.read(tmp_path / "a.csv")


def test_a_zip_bomb_is_refused():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 60_000_000)
    assert "compression bombs" in refusal(saved.getvalue(), "a.xlsx")


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on a process's memory")
@pytest.mark.parametrize("corner", ["CV900000", "XFD1048576"])
def test_a_cell_in_the_far_corner_of_a_sheet_is_refused(corner):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active[corner] = "text"
    book.save(saved)
    assert "its cells take more" in refusal(saved.getvalue(), "a.xlsx")


@pytest.mark.parametrize("root", ["searchresult", "rss"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "entities",
    [
        '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9)),
        '<!ENTITY e9 SYSTEM "a.txt">',
    ],
    ids=["bomb", "external"],
)
def test_xml_entities_are_refused(root, encoding, entities):
    assert "entities" in refusal(f"<!DOCTYPE {root} [{entities}]><{root}>&e9;</{root}>".encode(encoding), "a.xml")


@pytest.mark.parametrize("depth", [201, 100_000])
def test_deep_nesting_is_refused(depth):
    assert "200 levels" in refusal(b"[" * depth + b"]" * depth, "a.json")
    assert "200 levels" in refusal(b"<a>" * depth + b"</a>" * depth, "a.xml")


def test_nesting_up_to_the_limit_and_brackets_in_strings_pass():
    assert str(parse_json("[" * 200 + '"[["' + "]" * 200, "a")).count("[") == 202


@pytest.mark.parametrize(("name", "line"), [("a.txt", b"one\n"), ("a.csv", b"1,one\n"), ("a.jsonl", b'{"text":"a"}\n')])
def test_too_many_documents_are_refused(monkeypatch, name, line):
    monkeypatch.setattr("subtopic.base.documents.MAX_DOCUMENTS", 3)
    assert "limit of 3 documents" in refusal(line * 5, name)
