"""The table that a page without a server exports."""

import re
from collections.abc import Sequence
from typing import Any

from subtopic.base.clustering import Clustering
from subtopic.base.records import distinct_names, text_at
from subtopic.writers.rows import original_columns, topic_columns

# A document's own id. That of a customer or a user mustn't travel in a page that is sent on.
_ID = re.compile(
    r"_?id|pmid|doi|eid|key|(?:ticket|issue|case|response|record|review|document|doc|tweet)[ _-]?(?:id|key|number|no)",
    re.IGNORECASE,
)


def table_of(result: Clustering, shown: Sequence[Sequence[str]], rows: Sequence[int] | None) -> dict[str, Any]:
    """Columns, each a name and its values: the documents' `number` in the input, their `own`, and the `added` topics.

    A document's own are its id, its clustered texts as they were given, and its link. Where a text is the same as the
    one `shown`, its index there stands for it. `rows` are the positions in the input, if the result is of a selection.
    """
    records, layout = result.documents, result.layout
    ids = [name for name in original_columns(result) if _ID.fullmatch(str(name)) and name not in layout.fields]
    own: dict[str, list[Any]] = {name: [text_at(record, name) for record in records] for name in ids[:1]}
    for index, name in enumerate(layout.fields):
        given = (text_at(record, name) for record in records)
        own[name] = [index if text == texts[index] else text for text, texts in zip(given, shown, strict=True)]
    if layout.link and layout.link not in own:
        own[layout.link] = [text_at(record, layout.link) for record in records]
    numbers = [row + 1 for row in (range(len(records)) if rows is None else rows)]
    return {
        "number": [distinct_names([*own, "row"])[-1], numbers],
        "own": list(own.items()),
        "added": list(topic_columns(result).items()),
    }
