"""Earlier mails quoted in a reply. Mail programs mark them in a few fixed ways, which show even on one line."""

import re
from typing import NamedTuple

_ON = r"\b(?:On|Am|Le|El|Il|Em|Op|Den|Dne|W\sdniu)\s"
_WROTE = r"wrote|schrieb|écrit|escribió|scritto|escreveu|schreef|skrev|napisał|napsal|пишет|写道"
_FROM = r"From|Von|De|Da|Van|Från|Fra|Od|От|Kimden|Lähettäjä|发件人|差出人|보낸 사람"
_SENT_OR_TO = r"Sent|To|Gesendet|An|Envoyé|À|Enviad[oa]|Para|Inviato|A|Verzonden|Aan|Till|Til|Do|Кому|Kime|收件人|宛先"
_ADDRESS = r"\w@\w"
_TIME = r"\d:\d\d"

# "On 3 May 2024, Ann <ann@example.org> wrote:", or in any language a line with a time and an address, up to a colon.
_ATTRIBUTION = re.compile(
    rf"""  {_ON} (?=.{{0,25}}\d) (?=.{{0,120}}(?:{_TIME}|{_ADDRESS}|\b20\d\d\b))
           (?:(?!{_ON})[^:]|:(?=\d)){{1,150}}? (?:{_WROTE}) [^:]{{0,100}} :
         | ^ (?=.{{0,100}}{_TIME}) .{{0,150}} {_ADDRESS} [\w.-]{{1,60}} > .{{0,30}} [:：] $
    """,
    re.VERBOSE | re.MULTILINE,
)
_RULE = r"(?:-{2,40} ?[^\W\d][\w '’]{3,40}-{2,40}|_{8,80})"  # -----Original Message-----
_HEADER = re.compile(rf"(?:{_RULE}\s?)?(?<!\w)(?:{_FROM}) ?[:：](?=(?s:.){{0,250}}?\s(?:{_SENT_OR_TO}) ?[:：])")
_HEADER_LINES = re.compile(rf"(?:{_RULE}\s?)?(?:[^:：\n]{{1,20}}[:：].*\n)*")
_FORWARDED = re.compile(r"(?i)forwarded|weitergeleitet|transféré|reenviad|inoltrat|encaminhad|doorgestuurd")
_QUOTED_LINES = re.compile(r"(?<!:\n)^>.*(?:\n>.*)*\n?", re.MULTILINE)  # After a colon they are the writer's exhibit.
_QUOTE_MARKS = re.compile(r"^[> ]+", re.MULTILINE)
_SUBJECT_PREFIXES = re.compile(r"(?i)(?:(?:re|fwd?|aw|wg|tr|sv|rv|rif|odp) ?: ?)+")


class Reply(NamedTuple):
    own: str
    quoted: str = ""
    is_forwarded: bool = False  # Then what is quoted is the point of the mail.


def split_reply(field: str) -> Reply:
    """What the writer wrote, and the earlier mail that they quote, without its header."""
    if prefixes := _SUBJECT_PREFIXES.match(field):
        field = field[prefixes.end() :]
    if ":" not in field and "：" not in field and ">" not in field:
        return Reply(field)
    attribution, header = _ATTRIBUTION.search(field), _HEADER.search(field)
    if header and not (attribution and attribution.start() < header.start()):
        start = header.start()
        lines = _HEADER_LINES.match(field, start)
        end = max(header.end(), lines.end() if lines else 0)
        return Reply(field[:start], field[end:], bool(_FORWARDED.search(field, max(start - 40, 0), header.end())))
    if not attribution:
        return Reply(_QUOTED_LINES.sub("", field) or field) if "\n" in field else Reply(field)
    own, quoted = field[: attribution.start()], field[attribution.end() :].lstrip()
    if quoted.startswith(">") and "\n" in quoted:
        own += _QUOTED_LINES.sub("", quoted)  # Some answer below the quotation, or between its parts.
    return Reply(own, _QUOTE_MARKS.sub("", quoted))
