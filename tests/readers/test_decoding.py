import pytest
from reading import loaded, said

from subtopic import SubtopicError

LINES = {
    "cp1252": ["Die Lieferung kam viel zu spät für Müller", "Größe und Farbe stimmen nicht überein"],
    "cp1250": ["Przesyłka dotarła za późno i była uszkodzona", "Nie mogę się zalogować, hasło nie działa"],
    "iso8859-2": ["Przesyłka dotarła za późno, proszę o odpowiedź", "Nie mogę się zalogować, wciąż widzę błąd"],
    "cp1251": ["Посылка пришла слишком поздно", "Не получается войти в личный кабинет"],
    "cp932": ["荷物の到着がとても遅れています", "パスワードを忘れてログインできません"],
}


@pytest.mark.parametrize("encoding", LINES)
def test_an_older_encoding_is_read_and_named(encoding):
    data = "\n".join(LINES[encoding]).encode(encoding)
    assert said(data, "a.txt") == LINES[encoding]
    assert data.decode(loaded(data, "a.txt").encoding) == data.decode(encoding)


@pytest.mark.parametrize("lines", [LINES["cp1251"], LINES["cp932"]])
def test_a_stray_byte_is_named_and_does_not_turn_the_rest_into_another_script(lines):
    data = b"\n".join([lines[0].encode(), b"caf\xe9 shut", lines[1].encode()])
    with pytest.raises(SubtopicError, match=r"a\.txt, line 2: .*--encoding"):
        loaded(data, "a.txt")
    assert said(data, "a.txt", encoding="utf-8") == [lines[0], "caf\ufffd shut", lines[1]]
    assert loaded(data, "a.txt", encoding="utf-8").warnings[0].startswith("a.txt, line 2:")


@pytest.mark.parametrize("encoding", LINES)
def test_a_stray_byte_further_on_costs_only_its_own_character(encoding):
    lines = LINES[encoding] * 60
    data = "\n".join(lines).encode() + b"\ncaf\xe9 shut"
    assert said(data, "a.txt") == [*lines, "caf\ufffd shut"]
    assert loaded(data, "a.txt").warnings[0].startswith("a.txt, line 121:")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding):
    assert said(("plain words\n" * 30_000 + LINES["cp1252"][1]).encode(encoding), "a.txt")[-1] == LINES["cp1252"][1]


def test_a_stray_byte_in_xml_that_declares_utf8_is_named():
    data = '<?xml version="1.0" encoding="UTF-8"?>\n<a><b>Größe</b>\n<b>caf'.encode() + b"\xe9 shut</b></a>"
    with pytest.raises(SubtopicError, match=r"line 3: .*--encoding"):
        loaded(data, "a.xml")
    assert said(data, "a.xml", encoding="utf-8") == ["Größe", "caf\ufffd shut"]


def test_utf8_goes_unnamed():
    assert loaded("plain", "a.txt").encoding is loaded("café".encode("utf-8-sig"), "a.txt").encoding is None


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("ISO-8859-2", "Śląsk"), ("ISO-8859-15", "5 €"), ("Shift_JIS", "配送"), ("macintosh", "café")],
)
@pytest.mark.parametrize(
    "form", ["<a><b>{0}</b>\n<b>{0}</b></a>", "<rss><item><description>{0}</description></item></rss>"]
)
def test_xml_is_read_as_it_declares(encoding, text, form):
    data = (f'<?xml version="1.0" encoding="{encoding}"?>\n' + form.format(text)).encode(encoding)
    assert said(data, "a.xml")[0] == text


def test_the_encoding_given_is_used():
    assert said("text\nGröße".encode("cp850"), "a.csv", encoding="cp850") == ["Größe"]
    assert list(loaded("text\nGröße".encode("utf-8-sig"), "a.csv", encoding="UTF8")) == [{"text": "Größe"}]
    assert said("Größe".encode("utf-16-le"), "a.txt", encoding="utf-16-le") == ["Größe"]


@pytest.mark.parametrize("encoding", ["klingon", "", "zip", "idna", "undefined", 8, "utf-16", "utf-32", "punycode"])
def test_an_encoding_that_cannot_be_used_is_refused(encoding):
    with pytest.raises(SubtopicError, match="encoding"):
        loaded("a few é words", "a.txt", encoding=encoding)


@pytest.mark.parametrize("cell", ["one\r\ntwo", "one\ntwo", " 00123 ", "1.10"])
def test_a_cell_comes_out_as_it_went_in(cell):
    assert loaded(f'id,text\r\n1,"{cell}"\r\n', "a.csv")[0]["text"] == cell
