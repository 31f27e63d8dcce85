"""What a field's name says about what it holds."""

import re
from functools import lru_cache

# Usual names, the likeliest first, as `plain` spells them.
TITLE_NAMES = ("title", "documenttitle", "articletitle", "headline", "subject", "ti")
TEXT_NAMES = tuple(
    """snippet abstract abstractnote fulltext text selftext reviewtext tweet content body description summary
    message ab""".split()
)
LINK_NAMES = ("url", "link", "href", "uri", "pdflink", "permalink", "reviewlink")

# Words that suggest a title or a text wherever they stand in a name, as in "Review Title" or "Ihr Kommentar".
_TITLE_WORDS = re.compile(
    r"\b(?:title|subject|headline|heading|short description|titel|betreff|überschrift|titre|objet|sujet|t[ií]tulo"
    r"|asunto|assunto|titolo|oggetto|onderwerp|tytuł|заголовок|标题|件名|제목)\b"
)
_TEXT_WORDS = re.compile(
    r"\b(?:(?:text|body|content|message|description|abstract|comment|feedback|review|answer|response|question|reason"
    r"|remark|note|suggestion|complaint|verbatim|tweet|utterance|sentence|commentaire|réponse|remarque|texte|comentario"
    r"|comentário|respuesta|resposta|texto)s?|avis|kommentare?|antwort(?:en)?|(?:an|be)merkung(?:en)?|beschreibung"
    r"|nachricht|freitext|descripción|comment[oi]|testo|opmerking(?:en)?|tekst|komentarz|комментарий|отзыв|текст|评论"
    r"|内容|意见|コメント|내용)\b"
)
# Columns about a document can read like prose.
_METADATA = re.compile(
    r"\b(?:ids?|names?|authors?|editors?|affiliations?|address(?:es)?|journal|source|publisher|publication|venue"
    r"|booktitle|citation|references|funding|licen[sc]e|copyright|keywords?|tags?|terms|labels?|file|sheet"
    r"|(?:sub)?topics?|categor(?:y|ies)|class|clusters?|gold|date|time|agent|query|highlight)\b"
)
_PERSON = r"(?:user|author|reviewer|owner|creator|reporter|assignee|requester|sender|profile|account|contact)s?"
# Objects that a record only refers to, such as a tweet's `user` or an issue's `status`.
_RELATED = re.compile(rf"{_PERSON}|from|entities|includes|included|status|issuetype|priority|project|attachments")
_BY_OTHERS = re.compile(
    rf"\b{_PERSON} (?:description|about|title|headline|location)|\b(?:bio|biography|about me|signature|job"
    r"|resolution|reply|replies|entwicklers?|inhabers?|développeur|propriétaire|desarrollador|propietario)\b"
    r"|^(?=.*\b(?:developer|owner|company|business|seller|admin|staff|support|our)\b).*\b(?:response|answer)"
)
_WRAPPERS = frozenset({"rendered", "value", "label", "style", "#text", "$t"})  # As in WordPress's `title.rendered`.
_SOLR_SUFFIX = re.compile(r"_(?:s|t|txt|txt_[a-z]{2}|display)$")


@lru_cache(maxsize=1024)
def plain(path: str) -> str:
    """A path's last name, without case, spaces or punctuation."""
    *above, name = path.strip(". ").casefold().split(".")
    return re.sub(r"[\W_]", "", _SOLR_SUFFIX.sub("", above[-1] if above and name in _WRAPPERS else name))


def is_usual_name(name: str) -> bool:
    return plain(name) in (*TITLE_NAMES, *TEXT_NAMES, *LINK_NAMES, "id")


def suggests_title(path: str) -> bool:
    return bool(_TITLE_WORDS.search(_label(path)))


def suggests_text(path: str) -> bool:
    return bool(_TEXT_WORDS.search(_label(path)))


def is_metadata(path: str) -> bool:
    return bool(_METADATA.search(_label(path)))


@lru_cache(maxsize=1024)
def is_by_others(path: str) -> bool:
    """Whether a field holds something other than what the record's author wrote, such as a biography or a reply."""
    related = any(_RELATED.fullmatch(plain(name)) for name in path.split(".")[:-1])
    return related or bool(_BY_OTHERS.search(_label(path)))


@lru_cache(maxsize=1024)
def _label(path: str) -> str:
    """A path's words in lower case. A survey's question has none, since its words describe the answer's subject."""
    name = path.removeprefix("_source").removesuffix(".label")  # These hold a document, and a value.
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return "" if "?" in path or path.count(" ") >= 4 else " ".join(words)
