"""The two ways to get a result: clustering documents, and opening saved topics."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from subtopic.api import storage
from subtopic.api.naming import with_names
from subtopic.api.result import Result, result_of
from subtopic.api.vectors import text_vectors
from subtopic.base.categories import Categories, checked_categories
from subtopic.base.documents import Documents, check_query, gather
from subtopic.base.errors import LimitError, SubtopicError, unknown
from subtopic.base.naming import Namer
from subtopic.base.options import Algorithm, Semantic, find_algorithm
from subtopic.base.options.semantic import BEST, TextEncoder, plain_encoder
from subtopic.engine.model.fitting import fit
from subtopic.engine.model.model import Model
from subtopic.engine.model.positions import Order
from subtopic.engine.text.dictionaries import patterns
from subtopic.engine.text.languages import given_language
from subtopic.engine.text.messages import read_messages


def cluster(
    documents: Iterable[Any],
    *,
    query: str | None = None,
    algorithm: str | Algorithm | None = None,
    language: str | None = None,
    fields: Sequence[str] | None = None,
    vectors: Any = None,
    order: Order = "typical",
    n_clusters: int | None = None,
    assign_all: bool | None = None,
    passages: bool | None = None,
    options: Mapping[str, Any] | None = None,
    namer: Namer | None = None,
    categories: Categories | None = None,
) -> Result:
    """Groups documents into labelled topics.

    Args:
        documents: Strings, mappings, a pandas or Polars frame, LangChain's documents, LlamaIndex's nodes, or what
            `read` and `search` return.
        query: The search that found them. Its words say nothing about any one topic.
        algorithm: A name, or an options object such as `Lingo(factorization="svd")`. The default is `semantic`.
        language: An ISO 639-1 code or an English name. It is detected if not given.
        fields: The keys to cluster, as dotted paths. By default a title and a text are found by their usual names.
        vectors: One embedding for each document, or the field that holds them. They take the encoder's place.
        order: `"rank"` lists topics and their documents by input position, instead of the best first.
        n_clusters: The number of top-level topics, where the texts allow.
        assign_all: Whether to put every document that isn't blank in a topic.
        passages: Whether to cluster sentences and clauses, for documents that are each about several things.
        options: Any of the algorithm's other options by name, such as `{"banned_labels": ["glob:cheap *"]}`.
        namer: A `ChatNamer`, or any function that gives a topic a name, or a name and a summary.
        categories: Your own top-level topics: a list of names, or a mapping from names to descriptions and examples.

    Raises:
        SubtopicError: For bad input, naming the cause.
    """
    shortcuts = {"n_clusters": n_clusters, "assign_all": assign_all, "passages": passages}
    shared = {name: value for name, value in shortcuts.items() if value is not None}
    if not isinstance(options, Mapping | None):
        raise SubtopicError(f"options must be a mapping of names to values, not {type(options).__name__}")
    if namer is not None and not callable(namer):
        raise SubtopicError(f"namer must be a function or a ChatNamer, not {type(namer).__name__}")
    settings = find_algorithm(algorithm).with_options({**(options or {}), **shared})
    _check(settings, query, order, has_vectors=vectors is not None)
    own = () if categories is None else checked_categories(categories)
    if len(own) > (settings.n_clusters or len(own)):
        raise SubtopicError(f"n_clusters is {settings.n_clusters}, but there are {len(own):,} categories")
    given = given_language(language)
    records, layout = gather(documents, fields)
    query = records.query if query is None else query
    distinct = read_messages(records.records, layout, settings, query, given)
    if settings.max_documents and len(distinct.texts) > settings.max_documents:
        raise LimitError(
            f"{len(distinct.texts):,} distinct {'passages' if settings.passages else 'documents'} are past "
            f"{settings.name}'s limit of {settings.max_documents:,}; the default algorithm takes more"
        )
    if vectors is None and isinstance(settings, Semantic):
        vectors = records.vectors
    embedded = text_vectors(vectors, records, distinct)
    model = fit(distinct, layout, settings, query=query, language=given, vectors=embedded, categories=own)
    result = with_names(result_of(model, records, order), namer)
    for warning in result.warnings:
        warnings.warn(warning, stacklevel=2)
    return result


def load(path: str | os.PathLike[str], *, encoder: str | os.PathLike[str] | TextEncoder | None = None) -> Result:
    """Opens what `Result.save` wrote. Give the encoder again if it was a function, or if its folder has moved."""
    return result_of_saved(*storage.load(path, None if encoder == BEST else plain_encoder(encoder)))


def result_of_saved(model: Model, order: Order) -> Result:
    wholes = model.distinct.wholes
    records = [dict(zip(model.layout.fields, text, strict=True)) for text in wholes.texts] + [{}]
    documents = Documents([records[text] for text in wholes.text_of.tolist()], model.lexicon.query, model.layout)
    return result_of(model, documents, order)


def _check(settings: Algorithm, query: object, order: object, *, has_vectors: bool) -> None:
    if order not in ("typical", "rank"):
        raise unknown("order", order, ["typical", "rank"])
    check_query(query)
    if has_vectors and not isinstance(settings, Semantic):
        raise SubtopicError(f"{settings.name} makes no use of vectors; the semantic algorithm does")
    patterns(settings.banned_labels)  # A bad pattern is an error even if no label comes up for it to judge.
