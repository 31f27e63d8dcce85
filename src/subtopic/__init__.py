"""Turn search results, or any short texts, into a handful of clearly labelled topics."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from subtopic.base.package import VERSION

if TYPE_CHECKING:
    from subtopic.api.clustering import cluster, load
    from subtopic.api.result import Result
    from subtopic.base.documents import Documents
    from subtopic.base.errors import LimitError, SubtopicError
    from subtopic.base.options import Ahc, Algorithm, KMeans, Lingo, Semantic, Stc, Trc
    from subtopic.base.topics import Topic
    from subtopic.engine.model.tolerance import ToleranceModel
    from subtopic.evaluation import evaluate
    from subtopic.namers.chat import ChatNamer
    from subtopic.readers import read
    from subtopic.readers.categories import read_categories
    from subtopic.sources import search

__version__ = VERSION
__all__ = [
    "Ahc",
    "Algorithm",
    "ChatNamer",
    "Documents",
    "KMeans",
    "LimitError",
    "Lingo",
    "Result",
    "Semantic",
    "Stc",
    "SubtopicError",
    "ToleranceModel",
    "Topic",
    "Trc",
    "cluster",
    "evaluate",
    "load",
    "read",
    "read_categories",
    "search",
]

# Each is imported when first used. Many need NumPy or more, and the command can handle Ctrl-C only after this module.
_LAZY = {
    **dict.fromkeys(("Ahc", "Algorithm", "KMeans", "Lingo", "Semantic", "Stc", "Trc"), "base.options"),
    "Documents": "base.documents",
    "LimitError": "base.errors",
    "SubtopicError": "base.errors",
    "Topic": "base.topics",
    "Result": "api.result",
    "cluster": "api.clustering",
    "load": "api.clustering",
    "evaluate": "evaluation",
    "ChatNamer": "namers.chat",
    "read": "readers",
    "read_categories": "readers.categories",
    "search": "sources",
    "ToleranceModel": "engine.model.tolerance",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module 'subtopic' has no attribute {name!r}")
        return getattr(import_module(f"subtopic.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
