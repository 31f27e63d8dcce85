"""Figures for a paper: a map of the documents, the topics' sizes, and their trends."""

from importlib.util import find_spec

from subtopic.base.errors import SubtopicError

if find_spec("matplotlib") is None:
    raise SubtopicError('figures need Matplotlib; in the project\'s folder, run: pip install ".[charts]"')
