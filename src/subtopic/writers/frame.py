"""A result as a data frame."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from subtopic.base.clustering import Clustering
from subtopic.base.errors import SubtopicError
from subtopic.writers.rows import original_columns, topic_columns


def to_frame(result: Clustering) -> Any:
    """One row for each document: its own columns, then topic, subtopic, membership and other_topics.

    A pandas or Polars frame that was clustered comes back as a copy of the same kind, with its index and types.
    """
    added, frame = topic_columns(result), result.documents.frame
    if frame is None:
        library = next(filter(find_spec, ("pandas", "polars")), None)
        if library is None:
            raise SubtopicError("a data frame needs pandas or Polars: pip install pandas")
        columns = {name: [record.get(name) for record in result.documents] for name in original_columns(result)}
        return import_module(library).DataFrame(columns | added, **({"strict": False} if library == "polars" else {}))
    if hasattr(frame, "with_columns"):
        polars = import_module("polars")
        return frame.with_columns(polars.Series(name, values) for name, values in added.items())
    return frame.assign(**added)
