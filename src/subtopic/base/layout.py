"""Finding the fields that hold the title, the text and the link: by their usual names, else by what they hold."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from subtopic.base.errors import SubtopicError
from subtopic.base.field_names import (
    LINK_NAMES,
    TEXT_NAMES,
    TITLE_NAMES,
    is_by_others,
    is_metadata,
    plain,
    suggests_text,
    suggests_title,
)
from subtopic.base.prose import is_choice, is_cut, profile, restates
from subtopic.base.records import Record, check_fields, leaf_paths, text_at

PLAIN_TEXT = "text"  # The field that holds a document given as a string.

_SAMPLE = 2000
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


def fields_like(clustered: Sequence[str], records: Sequence[Record]) -> list[str] | None:
    """The fields of new records that answer to those once clustered, or None if they are to be found afresh."""
    keys = _keys(records)
    others, found = [key for key in keys if key not in clustered], []
    kept = [name for name in clustered if any(text_at(record, name) for record in records)]
    for name in clustered:
        if name in kept:
            found.append(name)
        elif name not in keys:  # What was a `snippet` may now be a `body`.
            family = next((names for names in (TITLE_NAMES, TEXT_NAMES) if plain(name) in names), ())
            found += _usual(family, others, records)[:1]
    return list(dict.fromkeys(found)) if kept and kept != [PLAIN_TEXT] else None


def _keys(records: Sequence[Record]) -> list[str]:
    """In the order that most records have them, which the order of the records doesn't change."""
    orders = Counter(map(tuple, records))
    usual_first = sorted(orders, key=lambda keys: (-orders[keys], repr(keys)))
    return [key for key in dict.fromkeys(chain.from_iterable(usual_first)) if isinstance(key, str)]


def _guessed(records: Sequence[Record]) -> Layout:
    keys = _keys(records)
    sample = records[:: len(records) // _SAMPLE + 1]
    # Authors and tags can't be chosen beside a title, so they needn't be looked through.
    headed = bool(_usual(TITLE_NAMES, keys, records))
    paths = leaf_paths(sample, [key for key in keys if not (headed and is_metadata(key))])
    own = [path for path in paths if not is_by_others(path)]
    titles, texts = _written(own, records, sample)
    if not titles and not texts:
        titles, texts = _written(paths, records, sample)
    found = (*titles, *texts) or _last_resort(keys, paths, sample)
    # A link elsewhere in the record leads to a picture or a person.
    beside = [path for path in paths if _parent(path) == _parent(found[0])]
    return Layout(found, titles[0] if titles else None, next(iter(_usual(LINK_NAMES, keys + beside, records)), None))


def _written(paths: list[str], records: Sequence[Record], sample: Sequence[Record]) -> tuple[list[str], list[str]]:
    """The fields that hold the title, and those that hold the text."""
    titles, texts = _usual(TITLE_NAMES, paths, records), _usual(TEXT_NAMES, paths, records)
    if not titles and len(texts) > 1:  # Issue trackers call the title a summary.
        titles = [text for text in texts if plain(text) == "summary"][:1]
    if not titles or "." in titles[0]:
        beside_text = [path for path in titles if texts and _parent(path) == _parent(texts[0])]
        likely = [path for path in (*titles, *filter(suggests_title, paths)) if not is_metadata(path)]
        titles = beside_text or _varied(likely, sample)
    titles = _covering(titles, records)
    texts = _covering([path for path in texts if path not in titles], records)
    others = [path for path in paths if path not in (*titles, *texts) and plain(path) not in LINK_NAMES]
    if others:
        headed = bool(titles) and not is_choice(records, titles[0])
        if better := _better(texts, others, sample, headed):
            titles, texts = _varied(titles, sample) if texts else titles, better
    if titles and texts and is_choice(records, titles[0], beside=texts[0]):
        titles = []
    return titles, texts


def _parent(path: str) -> str:
    return path.rpartition(".")[0]


def _varied(paths: list[str], sample: Sequence[Record]) -> list[str]:
    """The titles that are a record's own. A product's or a journal's repeats."""
    return [path for path in paths if (each := profile(sample, path)).words and not each.repeats]


def _better(texts: list[str], others: list[str], sample: Sequence[Record], headed: bool) -> list[str]:
    """The fields to read in place of those with usual names, if there are none or their names mislead."""
    if not texts or is_choice(sample, texts[0]):
        return _prose(others, sample, headed)
    first, depth = texts[0], texts[0].count(".")
    usual = profile(sample, first)
    if usual.repeats and (usual.distinct == 1 or plain(first) in ("description", "summary")):
        # It describes the product or the form, if something else varies more.
        return _prose([path for path in others if profile(sample, path).distinct > usual.distinct], sample, False)
    if plain(first) != "snippet" and (cut := [record for record in sample if is_cut(text_at(record, first))]):
        for path in others:
            if restates(cut, path, first):
                return _covering([path, *texts], sample, whole=True)
    # What lies deep in a record, such as the comments on it, gives way to its own prose.
    return _prose([path for path in others if path.count(".") < depth], sample, headed) if depth else []


def _usual(names: Sequence[str], paths: Iterable[str], records: Sequence[Record]) -> list[str]:
    """The paths that have one of the names and some text, the likeliest first."""
    found = sorted({(path.count("."), names.index(plain(path)), path) for path in paths if plain(path) in names})
    return [path for _, _, path in found if any(_holds_text(record, path) for record in records)]


def _holds_text(record: Record, path: str) -> bool:
    # A mapping such as YouTube's `snippet` holds ids and dates too, so its own fields are looked at instead.
    return bool(text_at(record, path).strip()) and not isinstance(record.get(path), Mapping)


def _covering(paths: list[str], records: Sequence[Record], *, whole: bool = False) -> list[str]:
    """The first path, and those that stand in for it where it is blank: mostly or, for `whole`, even once."""
    chosen = paths[:1]
    for path in paths[1:_MOST_FIELDS]:
        gaps = [not any(text_at(record, each) for each in chosen) for record in records if text_at(record, path)]
        if any(gaps) if whole else 2 * sum(gaps) > len(gaps):
            chosen.append(path)
    return chosen


def _prose(paths: list[str], sample: Sequence[Record], headed: bool) -> list[str]:
    """The columns that people wrote in. Beside a title, only sentences count, lest a list of names be read as text."""
    profiles = {path: profile(sample, path) for path in paths if not is_metadata(path)}
    written = {
        path: each for path, each in profiles.items() if each.is_prose(2 if suggests_text(path) else 6 if headed else 3)
    }
    # Canned replies and a product's description use the same phrases again and again.
    freshest = max((each.freshness for each in written.values()), default=0)
    fresh = [path for path in written if 5 * written[path].freshness >= 2 * freshest]
    largest = sorted(fresh, key=lambda path: (-written[path].words, path))[:_MOST_FIELDS]
    chosen: list[str] = []
    for path in largest:
        # A remark that few made is no match for a question that most answered.
        common = 5 * written[path].words >= written[largest[0]].words
        if common and not any(restates(sample, earlier, path) for earlier in chosen):
            chosen.append(path)
    return [path for path in paths if path in chosen]


def _last_resort(keys: list[str], paths: list[str], sample: Sequence[Record]) -> tuple[str, ...]:
    """With no usual name and no prose: a usual column though it is blank, or else the one with the most words."""
    blank = [key for key in sorted(keys) if key in paths and plain(key) in (*TITLE_NAMES, *TEXT_NAMES)]
    if blank or not keys:
        return tuple(blank[:1]) or (PLAIN_TEXT,)
    words = {path: profile(sample, path).words for path in sorted(paths)}
    wordy = [path for path in words if words[path] and plain(path) != "id"]
    if not wordy and any(text_at(record, key).strip() for record in sample for key in keys):
        raise SubtopicError(
            f"found no title or text among the fields {', '.join(keys):.500}; name the fields to cluster"
        )
    return (max(wordy, key=lambda path: (not is_metadata(path), words[path]), default=keys[0]),)
