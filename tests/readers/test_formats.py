import datetime
import gzip
import io
import json
import zipfile

import openpyxl
import pytest
from reading import loaded, texts, workbook

import subtopic
from subtopic import SubtopicError
from subtopic.readers import numbered_lines

PAIRS = [
    ("Café in Zürich", "Crème brûlée, and the best “coffee” in town"),
    ("Broken printer", 'It says "paper jam"; there is no paper'),
    ("Late refund", "Still waiting for my money after three weeks"),
]
RECORDS = [{"title": title, "text": text} for title, text in PAIRS]


def table(separator=",", end="\n"):
    rows = [
        f'{n}{separator}{title}{separator}"{text.replace(chr(34), chr(34) * 2)}"'
        for n, (title, text) in enumerate(PAIRS)
    ]
    return end.join([separator.join(["id", "Title", "Text"]), *rows]) + end


def open_document(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="S">{body}'
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return saved.getvalue()


def each(template):
    return "".join(template.format(title, text) for title, text in PAIRS)


FILES = {
    "plain.csv": table(),
    "semicolons.csv": table(";"),
    "tabs.txt": table("\t"),
    "pipes.csv": table("|"),
    "spaced.csv": table(", "),
    "windows.csv": table(end="\r\n").encode("cp1252"),
    "old-mac.csv": table(end="\r"),
    "marked.csv": table().encode("utf-8-sig"),
    "unicode.txt": table("\t").encode("utf-16"),
    "hinted.csv": "sep=;\n" + table(";"),
    "titled.csv": "Ticket report\nExported:,2024-03-01\n\n" + table(),
    "totalled.csv": table() + "Total,,3\n",
    "with-units.csv": table().replace("\n", "\n-,,\n", 1),
    "fenced.csv": f"```csv\n{table()}```\n",
    "joined.csv": "\ufeff" + table().replace("\n1,", "\n\ufeffid,Title,Text\n1,"),
    "inner-quotes.csv": table().replace('""', '"'),
    "backslashes.csv": table().replace('""', '\\"'),
    "gaps.csv": table(end="\n,,\n\n"),
    "trailing-separator.csv": table(end=",\n"),
    "unquoted.tsv": "title\ttext\n" + each("{}\t{}\n"),
    "table-named.json": table(),
    "table-named.xls": table("\t"),
    "zipped.csv.gz": gzip.compress(table().encode()),
    "zipped-without-name": gzip.compress(table().encode()),
    "book.xlsx": workbook(Data=[("title", "text"), *PAIRS]),
    "book-named.csv": workbook(Data=[["Report"], [], (None, "title", "text"), *((None, *pair) for pair in PAIRS)]),
    "book.ods": open_document([("title", "text"), *PAIRS]),
    "list.json": json.dumps(RECORDS, indent=1),
    "wide.json": json.dumps(RECORDS).encode("utf-16"),
    "envelope.json": json.dumps({"status": "ok", "tags": ["a"], "data": {"items": RECORDS}}),
    "by-id.json": json.dumps({f"t{n}": record for n, record in enumerate(RECORDS)}),
    "columns.json": json.dumps({key: {n: record[key] for n, record in enumerate(RECORDS)} for key in RECORDS[0]}),
    "split.json": json.dumps({"columns": ["title", "text"], "index": [0, 1, 2], "data": PAIRS}),
    "lines.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "lines-named.json": "\n".join(map(json.dumps, RECORDS)),
    "list-named.jsonl": json.dumps(RECORDS, indent=1),
    "json-named.txt": json.dumps(RECORDS),
    "carrot2.xml": f"<searchresult>{each('<document><title>{}</title><snippet>{}</snippet></document>')}"
    '<group><document refid="0"/></group></searchresult>',
    "any.xml": f"\n<?xml version='1.0'?><a><n>3</n><b>{each('<c><Title>{}</Title><Body>{}</Body></c>')}</b></a>",
    "feed.rss": f"<rss><channel>{each('<item><title>{}</title><description>{}</description></item>')}</channel></rss>",
    "feed.atom": f'<feed xmlns="http://www.w3.org/2005/Atom">{each("<entry><title>{}</title><content>{}</content></entry>")}</feed>',
    "export.ris": each("1.\nTY  - JOUR\nT1  - {}\nN2  - {}\nER  - \n\n").replace(" the best", "\nthe best"),
    "spaced.ris": each("Record #1\nTY  -  JOUR\nTI  -  {}\nAB  -  {}\nER  -  \n\n"),
    "bare-end.ris": each("TY - Journal Article\nTI - {}\nAB - {}\nER\n\n"),
    "untyped.ris": each("TI  - {}\nAB  - {}\nER  - \n\n"),
    "endnote.txt": each("%0 Journal Article\n%A Roe, K.\n%T {}\n%X {}\n%K one\ntwo\n\n").replace(" in Z", "\nin Z"),
    "refer.enw": each("%A Roe, K.\n%A Poe, L.\n%T {}\n%X {}\n\n"),
    "script.js": f"window.archive.part0 = {json.dumps(RECORDS, indent=1)}",
    "callback.txt": f"show({json.dumps({'items': RECORDS})});",
    "unclosed-ris.txt": each("TY  - JOUR\nTI  - {}\nAB  - {}\n"),
    "medline.txt": each("PMID- 1\nTI  - {}\nAB  - {}\n\n").replace(" the best", "\n      the best"),
    "wos.txt": "FN Web of Science\nVR 1.0\n" + each("PT J\nTI {}\nAB {}\nER\n\n").replace(" in Z", "\n   in Z") + "EF",
    "same-keys.bib": each("@ARTICLE{{k,\n Title={{{}}},\n abstract={{{}}},\n note={{a}}, note={{b}}}}\n").replace(
        "Zü", '{Z}{\\"u}'
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_every_form_of_a_file_gives_the_same_documents(name):
    assert texts(FILES[name], name) == PAIRS


@pytest.mark.parametrize(
    "lines",
    [
        ["Slow, very slow", "Nice, but dear", "Good, I think", "Bad, sadly"],
        ["[urgent] printer is down", '"Never again" she said', "ok"],
        ["<b>Bold</b> claims", "More <b>claims</b>"],
        ["@sam, thanks for this", "1,000 times better"],
    ],
)
def test_plain_text_has_a_document_on_each_line(lines):
    assert texts("\n\n".join(lines), "notes.txt") == [(line,) for line in lines]


@pytest.mark.parametrize("header", ["comment\n", "What could we improve?\n", ""])
def test_a_lone_column_keeps_its_commas(header):
    lines = ["The app is slow, very slow", "Nice staff", "Too dear; far too dear", "Good, cheap, fast"]
    assert texts(header + "\n".join(lines), "answers.csv") == [(line,) for line in lines]


def test_a_table_without_a_header_keeps_its_first_row():
    assert texts(table().partition("\n")[2], "rows.csv")[0][-1] == PAIRS[0][1]


@pytest.mark.parametrize(
    "lines",
    [
        ["Reset password", "The printer jams on floor two", "Reset password", "Reset password"],
        ["How do I reset my password?", "Where is my invoice?", "Can I change my plan?"],
    ],
)
def test_a_lone_column_without_a_heading_loses_no_text(lines):
    assert texts("\n".join(lines), "a.csv") == [(line,) for line in lines]


def test_a_lone_column_keeps_later_texts_that_equal_its_first_row():
    lines = ["Reset password", *(f"Printer {number} jams" for number in range(60)), "Reset password"]
    assert texts("\n".join(lines), "a.csv")[-1] == ("Reset password",)
    assert texts("text\nA late bus\ntext\nA late train", "a.csv") == [("A late bus",), ("A late train",)]


def test_a_first_row_with_a_category_of_later_rows_is_a_document():
    rows = "The printer jams on floor two,hardware\nThe VPN drops every hour,network\nMy laptop is dead,hardware"
    assert texts(rows, "a.csv") == [(row.partition(",")[0],) for row in rows.splitlines()]


def test_a_tick_box_that_repeats_its_heading_leaves_the_header_a_header():
    rows = "Tell us about your last trip,Bus\nIt was late,Bus\nIt was dirty,\n"
    assert list(loaded(rows, "a.csv")[0]) == ["Tell us about your last trip", "Bus"]


@pytest.mark.parametrize(("remarked", "answer"), [(2, "The bus was late on line"), (9, "Late bus")])
def test_a_remark_beside_a_list_does_not_make_notes_of_what_is_above_it(remarked, answer):
    rows = [[f"{answer} {number}", "call back" if number == remarked else None] for number in range(20)]
    documents = loaded(workbook(Data=[["Feedback"], *rows]), "a.xlsx")
    assert [record["Feedback"] for record in documents] == [row[0] for row in rows]


def test_the_further_headings_of_qualtrics_are_no_documents():
    rows = 'StartDate,Q1\nStart Date,What could we improve?\n"{""ImportId"":""startDate""}",{}\n2024-01-02,Late buses\n'
    documents = loaded(rows, "a.csv")
    assert list(documents) == [{"StartDate": "2024-01-02", "Q1": "Late buses"}]
    assert [warning[:17] for warning in documents.warnings] == ["a.csv: took row 2", "a.csv: took row 3"]


def test_a_merged_cell_belongs_to_each_row_beside_it():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [
        ("region", "text"),
        ("North", "a"),
        (None, "b"),
        (None, "c"),
        ("South", "d"),
        (None, None),
        (None, "e"),
    ]:
        book.active.append(row)
    for cells in ("A2:A3", "A5:A7", "B5:B6"):
        book.active.merge_cells(cells)
    book.save(file)
    rows = [tuple(record.values()) for record in loaded(file.getvalue(), "a.xlsx")]
    assert rows == [("North", "a"), ("North", "b"), ("", "c"), ("South", "d"), ("South", "e")]


def test_repeated_and_blank_headings_lose_no_column():
    assert list(loaded(",text,text,n\n0,a,b\n,text,text,n\n", "a.csv")) == [
        {"column 1": "0", "text": "a", "text (3)": "b", "n": ""}
    ]


def test_a_quotation_mark_in_tab_separated_text_swallows_no_rows():
    assert texts('title\ttext\n"Big" data\tone\n"Open\ttwo\n', "a.tsv") == [('"Big" data', "one"), ('"Open', "two")]


def test_a_cell_may_be_long():
    assert len(loaded("id,text\n1," + "word " * 100_000, "a.csv")[0]["text"]) == 500_000


def test_scopus_funding_paragraphs_shift_no_column():
    assert loaded("Title,Funding Text 1,EID\nA,b,c,2-s2\n", "a.csv")[0]["EID"] == "2-s2"


def test_a_workbook_gives_its_fullest_sheet_or_the_one_named():
    rows = [("year", "day", "text"), (2024, datetime.date(2024, 3, 1), PAIRS[0][1])]
    book = workbook(Cover=[["text"], ["Hello"]], Data=rows)
    documents = loaded(book, "a.xlsx")
    assert list(documents) == [{"year": 2024, "day": "2024-03-01", "text": PAIRS[0][1]}]
    assert "'Data' and not 'Cover'" in documents.warnings[0]
    assert list(loaded(book, "a.xlsx", sheet="Cover")) == [{"text": "Hello"}]
    with pytest.raises(SubtopicError, match="did you mean 'Data'"):
        loaded(book, "a.xlsx", sheet="data")


def test_latex_keeps_what_follows_a_percent_sign():
    assert texts(r"@book{a, title={50% of \emph{R&D} in M{\"u}nchen}}", "a.bib") == [("50% of R&D in München", "")]


@pytest.mark.parametrize("broken", ["note = {a {b},", "note = {a} b},", 'note = "a,', "note {a},"])
def test_a_broken_entry_is_named_and_costs_no_other(broken):
    entries = [
        f"@book{{k{n},\n {broken * (n == 1)}\n title = {{{a}}},\n abstract = {{{b}}}\n}}"
        for n, (a, b) in enumerate(PAIRS)
    ]
    assert texts("\n".join(entries), "a.bib") == PAIRS
    assert "k1 (line 6)" in loaded("\n".join(entries), "a.bib").warnings[0]


def test_a_feed_with_a_stray_ampersand_is_read_with_a_warning():
    documents = loaded("<rss><channel><item><title>Fish & chips</title></item></channel></rss>", "a.rss")
    assert [record["title"] for record in documents] == ["Fish & chips"]
    assert "line 1" in documents.warnings[0]


def test_a_file_gives_its_query():
    assert loaded(json.dumps({"query": "q", "documents": ["a"]}), "a.json").query == "q"
    assert loaded("<searchresult><query>q</query></searchresult>", "a.xml").query == "q"


def test_a_single_object_is_one_document():
    record = {"title": "Broken printer", "text": "It jams every day", "tags": ["a", "b"]}
    assert list(loaded(json.dumps(record), "a.jsonl")) == [record]


def test_an_empty_file_is_reported():
    assert loaded(" \n", "a.json").warnings == ("a.json is empty",)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", '[\n{"title": "a" b}\n]', "a.json: broken JSON at line 2, column 15"),
        ("a.jsonl", '{"text": "a"}\n\n{"text": \n', "a.jsonl, line 3: broken JSON"),
        ("a.json", "[1, 2]", "a.json: document 0 is of type int"),
        ("a.json", '{"error": "no such index"}', "no such index"),
        ("a.jsonl", '{"documents": []}\n{"documents": []}', "subtopic batch"),
        ("a.csv", 'id,text\n1,"open\n2,b\n', "a.csv, line 2: a quoted cell"),
        ("a.csv", "id,text\n1,a\n2,b, c\n3,d\n", "a.csv, row 3: 3 cells in a table of 2 columns"),
        ("a.csv", "<!DOCTYPE html><html>Sign in</html>", "web page"),
        ("a.csv", b"%PDF-1.4\n\x00\x01", "is a PDF"),
        ("a.xml", "<searchresult>\n<document>", "a.xml: broken XML at line 2"),
        ("a.rss", "<rss><channel><item><title>a</title></item><item>", "broken XML"),
        ("a.rss", "<rss><channel><item><title>&#xD800;</title></item></channel></rss>", "broken XML"),
        ("a.tsv", 'id\ttext\n1\t"a\nb"\n2\t"c\nd', "a.tsv, line 4: a quoted cell"),
        ("a.csv", 'id,text\n1,"open\n2,b\n3,"c"\n', "a.csv, line 2: a quoted cell"),
        ("a.bib", "Service unavailable", "holds no BibTeX entries"),
        ("a.ris", "Service unavailable", "is not RIS"),
        ("a.xlsx", FILES["book.xlsx"][:500], "damaged"),
        ("a.gz", gzip.compress(table().encode())[:40], "cut short"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "bytes",
)
def test_a_broken_file_is_refused_with_cause_and_place(name, content, message):
    with pytest.raises(SubtopicError, match=message):
        loaded(content, name)


def test_a_folder_has_a_document_in_each_text_file(tmp_path):
    for name in ("b.txt", "inner/a.md", ".git/c.txt", "picture.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"About\n{name}")
    documents = subtopic.read(tmp_path)
    assert list(documents) == [
        {"file": "b.txt", "folder": "", "text": "About\nb.txt"},
        {"file": "inner/a.md", "folder": "inner", "text": "About\ninner/a.md"},
    ]
    assert "picture.png" in documents.warnings[0]


def test_an_upload_that_names_a_file_does_not_open_it(tmp_path):
    path = tmp_path / "feed.rss"
    path.write_text(FILES["feed.rss"])
    assert texts("hello", str(path.with_suffix(""))) == [("hello",)]
    assert texts(str(path), "a.txt") == [(str(path),)]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lines_are_numbered_as_in_the_file(tmp_path, pack, encoding):
    (tmp_path / "a").write_bytes(pack("{}\r\n\n[1]".encode(encoding)))
    assert list(numbered_lines(tmp_path / "a")) == [(1, b"{}"), (3, b"[1]")]
