"""Removing what isn't content: markup, entities, control characters, copyright notices and placeholders."""

import html
import re
import unicodedata
from functools import lru_cache

_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
_TAG = re.compile(r"<(/?)([A-Za-z][\w:-]{0,30})(\s[^<>]{0,2000}|/)?>")
_HIDDEN_START = re.compile(r"<(?:!--|(script|style)\b[^<>]{0,2000}>)", re.IGNORECASE)
_DECLARATION = re.compile(r"<!\[CDATA\[|\]\]>|<[!?](?:doctype|xml)[^<>]{0,500}>", re.IGNORECASE)
_BLOCK_TAGS = frozenset(
    "p br hr div li ul ol dl dt dd tr td th table tbody thead h1 h2 h3 h4 h5 h6 blockquote pre section article "
    "header footer nav aside figure figcaption title head body html img".split()
)
_INLINE_TAGS = frozenset("a b i u s em strong mark span font small big sub sup code tt wbr".split())
_UNPAIRED_TAGS = frozenset({"br", "hr", "p", "li", "wbr"})
_CUT_OR_UNPAIRED_TAGS = _UNPAIRED_TAGS | {"b", "em", "strong", "mark"}  # A snippet may end inside a highlight.

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0f\ufeff\ue000-\uf8ff]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,30}[A-Za-z]")
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_SPACES = re.compile(r"[^\S\n]+")
# A long line that goes on in lower case was only wrapped; any other line break ends a phrase.
_WRAP = re.compile(r"\n(?<=.{30}\n) ?(?=[a-zß-öø-ÿа-я])")
_LINE_BREAK = re.compile(r" ?\n\s*")
# Normalising sorts a letter's marks in quadratic time. No language needs more than 30 (Unicode's UAX #15, section 13).
_PILED_MARKS = re.compile(r"([^\x00-\x7f](?<!\w)[^\x00-\x7f\w]{29})[^\x00-\x7f\w]+")

_NOTICE = re.compile(
    r"\([^()\n]{0,60}(?:©|\(c\))[^()\n]{0,80}all rights reserved\.?\)\.?"
    r"|(?:(?:crown )?copyright:? ?)?(?:©|\(c\)(?= ?(?:19|20)\d\d\b)|\bcopyright(?=:? (?:19|20)\d\d\b))"
    # The owner's name runs to the end of its sentence, which a year's or an initial's full stop isn't.
    r"(?:[^.\n]|\.(?=\S)|(?<=\d{4})\.|(?<=\b\w)\.){0,160}\.?"
    r"(?: ?(?:(?:[^.\n]{0,80} )?published by|licensee) (?:[^.\n]|\.(?=\S)){0,160}\.?)?(?: ?all rights reserved\.?)?",
    re.IGNORECASE,
)
_LICENCE = re.compile(
    r"This (?:article|work) is protected by copyright\.(?: All rights reserved\.)?"
    r"|This is an open[- ]access (?:article|publication) (?:distributed|published|under)\b(?:[^.\n]|\.(?=\S)){0,400}\.?"
    r"|Published by (?:[A-Z&][\w.,]* ){1,6}(?:Inc|Ltd|B\.V|GmbH|SAS|LLC|Press)\b\.?(?: All rights reserved\.)?(?=\n|$)"
    r"|This (?:article|work) is (?:licensed|distributed) under (?:a|the) (?:[^.\n]|\.(?=\S)){0,400}\.?"
)
# A notice is made of names, and of these. Any other word shows a sentence about one.
_ORDINARY_WORD = re.compile(
    r"(?<!\S)(?!(?:copyright|published|licensee|authors?|behalf|under|exclusive|licen[cs]e|part|their|employer|trading"
    r"|rights|reserved)\b)[a-z]{4,}(?![\w.]\w)\b"
)
_YEAR_AHEAD = re.compile(r".{0,40}?\b(?:19|20)\d\d\b")
_PLACEHOLDER = re.compile(
    r"[\[(]?(?:no (?:abstract|description|title|summary)(?: is)?(?: available| provided)?"
    r"|abstract (?:not |un)available|not available)\.?[\])]?\.?",
    re.IGNORECASE,
)


def readable(text: str) -> str:
    """The text as a reader sees it, in NFC, with single spaces, and a line break wherever a block ends."""
    if "&" in text:
        text = _unescaped(text)
    if "<" in text:
        text = _without_markup(text)
    if not text.isprintable() or "  " in text:
        text = _with_plain_spaces(text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", _PILED_MARKS.sub(r"\1", text))
    return text.strip()


def clean(text: str) -> str:
    """The readable text without copyright notices. A placeholder becomes blank."""
    text = readable(text)
    # Looking for one character is several times quicker than looking for a word.
    shouted = "Y" in text and "OPYRIGHT" in text
    if shouted or "©" in text or "opyright" in text or ("(" in text and "(c)" in text.lower()):
        text = _NOTICE.sub(_without_notice, text)
    if "This " in text or "Published by " in text:
        text = _LICENCE.sub("\n", text)
    text = text.strip()
    return "" if len(text) < 40 and text[:1] in "[(NnAa" and _PLACEHOLDER.fullmatch(text) else text


def _unescaped(text: str) -> str:
    # Feeds and search engines escape text that is already escaped, sometimes twice over.
    for _ in range(3):
        text, found = _ENTITY.subn(lambda entity: _character(entity[0]), text)
        if not found or "&" not in text:
            break
    return text


_character = lru_cache(maxsize=256)(html.unescape)


def _without_markup(text: str) -> str:
    text = _DECLARATION.sub("", _without_hidden(text))
    tags = list(_TAG.finditer(text))
    closed = {tag[2].lower() for tag in tags if tag[1]}
    is_html = any(tag[1] or tag[3] or text[tag.end() : tag.end() + 1].strip(" ?.,:;!") for tag in tags)

    def replace(tag: re.Match[str]) -> str:
        name, attributes = tag[2].lower(), tag[3] or ""
        if name not in closed and "=" not in attributes and not attributes.endswith("/"):
            # What is left could be text: `List<string>`, `Vector<Table>`, `a <b and c> d`, "centre a <div>".
            follows_word = text[tag.start() - 1 : tag.start()].isalnum()
            known = name in _CUT_OR_UNPAIRED_TAGS or (is_html and (name in _BLOCK_TAGS or name in _INLINE_TAGS))
            if attributes.strip() or not known or (follows_word and name not in _UNPAIRED_TAGS):
                return tag[0]
        return "\n\n" if name in _BLOCK_TAGS else ""

    return _TAG.sub(replace, text)


def _without_hidden(text: str) -> str:
    """Drops comments, scripts and styles. One that is never closed is text about such things, and stays."""
    kept, done = [], 0
    while start := _HIDDEN_START.search(text, done):
        closing = f"</{start[1]}>" if start[1] else "-->"
        end = text.find(closing, start.end())
        if end < 0:
            break
        kept.append(text[done : start.start()])
        done = end + len(closing)
    return " ".join([*kept, text[done:]])


def _with_plain_spaces(text: str) -> str:
    text = _CONTROL.sub(" ", _INVISIBLE.sub("", _COLOUR_CODE.sub("", text).replace("\r\n", "\n")))
    text = _SPACES.sub(" ", text)
    return _LINE_BREAK.sub("\n", _WRAP.sub(" ", text)).replace("  ", " ") if "\n" in text else text


def _without_notice(notice: re.Match[str]) -> str:
    found, before = notice[0], notice.string[max(notice.start() - 40, 0) : notice.start()]
    is_sure = "rights reserved" in found.lower()
    opens_sentence = not before.rstrip(" ")[-1:].isalnum() and not before.rstrip(" ").endswith(("'", '"', "“", ","))
    if is_sure and (opens_sentence or found[0] == "("):
        return "\n"
    if "©" not in found and not is_sure:
        # "Copyright 1976 Act" may open a title, and "501(c) 2020" is a section of a law.
        could_be_notice = opens_sentence and (bool(before) or notice.end() < len(notice.string))
    elif before[-1:].isalnum():  # "Acme© printer jams" uses the sign as a trade mark.
        could_be_notice = bool(_YEAR_AHEAD.match(found))
    else:
        could_be_notice = opens_sentence or not before.split()[-1].islower()
    return "\n" if could_be_notice and not _ORDINARY_WORD.search(found) else found
