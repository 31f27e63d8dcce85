"""Finding the fields that hold the title, the text and the link: by their usual names, else by what they hold."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from subtopic.base.errors import SubtopicError
from subtopic.base.prose import count_words, profile
from subtopic.base.records import Record, check_fields, text_at

# Usual names, the likeliest first, compared without case, spaces or punctuation.
TITLE_NAMES = ("title", "documenttitle", "articletitle", "headline", "subject", "ti")
TEXT_NAMES = (
    "snippet",
    "abstract",
    "abstractnote",
    "text",
    "content",
    "body",
    "description",
    "summary",
    "message",
    "ab",
)
LINK_NAMES = ("url", "link", "href", "uri", "pdflink", "permalink")
PLAIN_TEXT = "text"  # The field that holds a document given as a string.

# Columns about a document can read like prose. They are clustered only when asked for, or when there is nothing else.
_METADATA = re.compile(
    r"(?:^| )(?:ids?|names?|authors?|editors?|affiliations?|address(?:es)?|journal|source|publisher|publication|venue"
    r"|booktitle|citation|references|funding|licen[sc]e|copyright|keywords?|tags?|terms|labels?"
    r"|(?:sub)?topics?|categor(?:y|ies)|class|clusters?|gold|date|time|agent|query|highlight)(?: |$)"
)
_FORMS_OF_ADDRESS = frozenset("mr mrs ms miss mx dr prof sir rev herr frau m mme sr sra".split())
_WRAPPERS = frozenset({"rendered", "value", "style", "#text", "$t"})  # As in WordPress's `title.rendered`.
_SOLR_SUFFIX = re.compile(r"_(?:s|t|txt|txt_[a-z]{2}|display)$")
_WRITTEN_IN = 3  # Longer answers that a list of choices may have, under "Other".
_SAMPLE = 2000
_DEPTH = 4
_MOST_PATHS = 1000
_MOST_FIELDS = 8


@dataclass(frozen=True)
class Layout:
    """The fields that are clustered, the one of them that is a title, and the field that holds a link."""

    fields: tuple[str, ...]
    title: str | None = None
    link: str | None = None


def find_layout(records: Sequence[Record], fields: Sequence[str] | None = None) -> Layout:
    if fields is None:
        return _guessed(records)
    chosen = check_fields(fields, records)
    title = next(iter(_usual((*TITLE_NAMES, "name"), chosen, records)), None)
    try:
        guessed = _guessed(records)
    except SubtopicError:  # Nothing reads like text, but the caller knows better.
        return Layout(chosen, title, next(iter(_usual(LINK_NAMES, _keys(records), records)), None))
    # Naming the fields that would be found anyway changes nothing.
    agreed = guessed.fields == chosen or guessed.title in chosen
    return Layout(chosen, guessed.title if agreed else title, guessed.link)


def _keys(records: Sequence[Record]) -> list[str]:
    """In the order that most records have them, which the order of the records doesn't change."""
    orders = Counter(map(tuple, records))
    usual_first = sorted(orders, key=lambda keys: (-orders[keys], repr(keys)))
    return [key for key in dict.fromkeys(chain.from_iterable(usual_first)) if isinstance(key, str)]


def _guessed(records: Sequence[Record]) -> Layout:
    keys = _keys(records)
    link = next(iter(_usual(LINK_NAMES, keys, records)), None)
    titles, texts = _usual(TITLE_NAMES, keys, records), _usual(TEXT_NAMES, keys, records)
    others = [key for key in keys if key not in titles and key not in texts and key != link]
    if titles:  # Saves looking through authors, tags and blanks, which can't be chosen now.
        others = [key for key in others if not _is_metadata(key) and any(text_at(each, key) for each in records)]
    if others and not texts:
        others = _paths(_sample(records), others)
        nested = [path for path in others if path not in keys]
        link = link or next(iter(_usual(LINK_NAMES, nested, records)), None)
        if not titles:
            titles, texts = _usual(TITLE_NAMES, nested, records), _usual(TEXT_NAMES, nested, records)
    if not titles and len(texts) > 1:  # Issue trackers call the title a summary.
        titles = [text for text in texts if _plain(text) == "summary"][:1]
        texts = [text for text in texts if text not in titles]
    titles, texts = _covering(titles, records), _covering(texts, records)
    if others and (not texts or _is_choice(texts[0], records)):
        headed = bool(titles) and not _is_choice(titles[0], records)
        texts = _prose([path for path in others if path not in titles], records, beside_title=headed) or texts
    if titles and texts and _is_choice(titles[0], records, texts[0]):
        titles = []
    found = (*titles, *texts) or _last_resort(keys, others, records)
    return Layout(found, titles[0] if titles else None, link)


def fields_like(clustered: Sequence[str], records: Sequence[Record]) -> list[str] | None:
    """The fields of new records that answer to those once clustered, or None if they are to be found afresh."""
    keys = _keys(records)
    others, found = [key for key in keys if key not in clustered], []
    kept = [name for name in clustered if any(text_at(record, name) for record in records)]
    for name in clustered:
        if name in kept:
            found.append(name)
        elif name not in keys:  # What was a `snippet` may now be a `body`.
            family = next((names for names in (TITLE_NAMES, TEXT_NAMES) if _plain(name) in names), ())
            found += _usual(family, others, records)[:1]
    return list(dict.fromkeys(found)) if kept and kept != [PLAIN_TEXT] else None


def is_usual_name(name: str) -> bool:
    return _plain(name) in (*TITLE_NAMES, *TEXT_NAMES, *LINK_NAMES, "id")


@lru_cache(maxsize=1024)
def _plain(path: str) -> str:
    *above, name = path.strip(". ").casefold().split(".")
    return re.sub(r"[\W_]", "", _SOLR_SUFFIX.sub("", above[-1] if above and name in _WRAPPERS else name))


def _usual(names: Sequence[str], paths: Iterable[str], records: Sequence[Record]) -> list[str]:
    """The paths that have one of the names and some text, the likeliest first."""
    found = sorted((path.count("."), names.index(_plain(path)), path) for path in paths if _plain(path) in names)
    return [path for _, _, path in found if any(_holds_text(record, path) for record in records)]


def _holds_text(record: Record, path: str) -> bool:
    # A mapping such as YouTube's `snippet` holds ids and dates too, so its own fields are looked at instead.
    return bool(text_at(record, path).strip()) and not isinstance(record.get(path), Mapping)


def _covering(paths: list[str], records: Sequence[Record]) -> list[str]:
    """The first path, and those that stand in for it: where records of different kinds call it different things."""
    chosen = paths[:1]
    for path in paths[1:_MOST_FIELDS]:
        gaps = [not any(text_at(record, each) for each in chosen) for record in records if text_at(record, path)]
        if 2 * sum(gaps) > len(gaps):
            chosen.append(path)
    return chosen


def _is_choice(path: str, records: Sequence[Record], beside: str | None = None) -> bool:
    """Whether a column holds a pick from a short list, such as Mr or Ms, and not something that people wrote."""
    picks: set[tuple[str, str | int]] = set()
    written = set()
    for record in records:
        if value := text_at(record, path).strip():
            if value in written or count_words(value[:50]) > 2:
                written.add(value)
            else:
                # Copies of a whole document don't show that its title was picked from a list.
                picks.add((value.casefold().rstrip("."), text_at(record, beside) if beside else len(picks)))
        if len(written) > _WRITTEN_IN:
            return False
    values = {value for value, _ in picks}
    return len(picks) > 2 * len(written) and (values <= _FORMS_OF_ADDRESS or 2 * len(values) <= len(picks))


def _sample(records: Sequence[Record]) -> Sequence[Record]:
    return records[:: len(records) // _SAMPLE + 1]


def _paths(records: Sequence[Record], keys: list[str]) -> list[str]:
    """The keys, with the dotted paths to their leaves in place of those that hold mappings."""
    paths = {key: dict[str, None]() for key in keys}
    for record in records:
        for key, value in record.items():
            if key in paths and isinstance(value, Mapping | list):
                paths[key].update(dict.fromkeys(_leaves(value, key, _DEPTH)))
    return [path for key, leaves in paths.items() for path in leaves or [key]][:_MOST_PATHS]


def _leaves(value: object, path: str, depth: int) -> Iterator[str]:
    if not isinstance(value, Mapping | list):
        yield path
    elif depth and isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _leaves(inner, f"{path}.{key}", depth - 1)
    elif depth:
        for inner in value:
            yield from _leaves(inner, path, depth - 1)


def _prose(paths: list[str], records: Sequence[Record], *, beside_title: bool) -> list[str]:
    """The columns that people wrote in. Beside a title, only sentences count, lest a list of names be read as text."""
    sample = _sample(records)
    profiles = {path: profile(sample, path) for path in paths if not _is_metadata(path)}
    written = {path: each for path, each in profiles.items() if each.is_prose(6 if beside_title else 3)}
    largest = sorted(written, key=lambda path: (-written[path].words, path))[:_MOST_FIELDS]
    # A remark that few made is no match for a question that most answered.
    return [path for path in written if path in largest and 5 * written[path].words >= written[largest[0]].words]


@lru_cache(maxsize=1024)
def _is_metadata(path: str) -> bool:
    name = path.removeprefix("_source")  # Where a hit of Elasticsearch keeps the document itself.
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())
    is_question = "?" in path or len(words) > 4
    return not is_question and bool(_METADATA.search(" ".join(words)))


def _last_resort(keys: list[str], paths: list[str], records: Sequence[Record]) -> tuple[str, ...]:
    """With no usual name and no prose: a usual column though it is blank, or else the one with the most words."""
    blank = [key for key in sorted(keys) if key in paths and _plain(key) in (*TITLE_NAMES, *TEXT_NAMES)]
    if blank or not keys:
        return tuple(blank[:1]) or (PLAIN_TEXT,)
    sample = _sample(records)
    words = {path: profile(sample, path).words for path in sorted(paths)}
    wordy = [path for path in words if words[path] and _plain(path) != "id"]
    if not wordy and any(text_at(record, key).strip() for record in sample for key in keys):
        raise SubtopicError(
            f"found no title or text among the fields {', '.join(keys):.500}; name the fields to cluster"
        )
    return (max(wordy, key=lambda path: (not _is_metadata(path), words[path]), default=keys[0]),)
