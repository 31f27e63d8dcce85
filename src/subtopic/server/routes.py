"""Our own API."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from subtopic.base.documents import Documents
from subtopic.base.errors import SubtopicError
from subtopic.engine.text.languages import LANGUAGES, given_language
from subtopic.readers import parse_json
from subtopic.server import jobs
from subtopic.server.answers import Algorithms, Result, ResultWithDocuments, SourceNames
from subtopic.server.bodies import BODY, AssignRequest, ClusterRequest, EditRequest, SearchRequest
from subtopic.server.dispatch import Dispatcher
from subtopic.server.jobs import Wanted
from subtopic.server.openapi import operation
from subtopic.server.policy import Policy
from subtopic.server.sources import Sources
from subtopic.server.url_parameters import AnswerParameters, UploadParameters

# A search's body is the only one that the main process parses, so it must be too small to stall it.
_MAX_SEARCH_BODY = 1_000_000


def own_routes(dispatcher: Dispatcher, sources: Sources) -> APIRouter:
    router = APIRouter(prefix="/v1")
    catalogue = _catalogue(dispatcher.policy)

    @router.post("/cluster", **operation(Result, ClusterRequest))
    async def cluster(request: Request, url: Annotated[AnswerParameters, Query()]) -> Response:
        """Group documents into labelled topics."""
        return await dispatcher.post(request, jobs.cluster_body, Wanted(url.format))

    @router.post("/search", **operation(ResultWithDocuments, SearchRequest))
    async def search(request: Request, url: Annotated[AnswerParameters, Query()]) -> Response:
        """Search one of the server's sources, and group the results."""
        asked, documents = await searched(request, dispatcher, sources)
        with dispatcher.places.one():
            wanted = Wanted(url.format, documents=True)
            return await dispatcher.run(request, jobs.cluster_documents, documents, asked, wanted)

    @router.post("/upload", **operation(ResultWithDocuments, bytes))
    async def upload(request: Request, url: Annotated[UploadParameters, Query()]) -> Response:
        """Group the documents in a file, sent as the body: JSON, CSV, Excel, RIS or any other that subtopic reads."""
        # A form's boundaries and headers would be read as documents.
        if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
            raise SubtopicError("send the file itself as the body, not in a form; with curl, --data-binary @FILE")
        wanted = Wanted(url.format, documents=True)
        return await dispatcher.post(request, jobs.cluster_file, url.filename, url.hints(), url.settings(), wanted)

    @router.post("/edit", **operation(Result, EditRequest))
    async def edit(request: Request, url: Annotated[AnswerParameters, Query()]) -> Response:
        """Rename, merge, split or remove saved topics, or move their documents."""
        return await dispatcher.post(request, jobs.edit, Wanted(url.format))

    @router.post("/assign", **operation(Result, AssignRequest))
    async def assign(request: Request, url: Annotated[AnswerParameters, Query()]) -> Response:
        """Put documents into saved topics."""
        return await dispatcher.post(request, jobs.assign, Wanted(url.format))

    @router.get("/algorithms", **operation(Algorithms))
    async def algorithms() -> dict[str, Any]:
        """List the algorithms, with the JSON Schemas of their options, and the languages."""
        return catalogue

    @router.get("/sources", name="sources", **operation(SourceNames))
    async def source_names() -> dict[str, Any]:
        """List the sources that can be searched."""
        return {"sources": [{"name": name} for name in sources.by_name]}

    return router


async def searched(request: Request, dispatcher: Dispatcher, sources: Sources) -> tuple[SearchRequest, Documents]:
    """What a request's body asks for, and the hits."""
    body = await dispatcher.body(request, min(_MAX_SEARCH_BODY, dispatcher.policy.max_body))
    asked = SearchRequest.of(parse_json(body, BODY), BODY)
    _check_before_searching(asked, dispatcher.policy)
    limit = min(asked.limit, dispatcher.policy.max_documents)
    async with dispatcher.in_time(request, 504, "the source did not answer"):
        return asked, await sources.find(asked.source).search(asked.query, limit)


def _check_before_searching(asked: SearchRequest, policy: Policy) -> None:
    """A typing slip should cost neither a wait nor a call to someone else's service."""
    asked.chosen(policy)
    given_language(asked.language)
    if "limit" in asked.model_fields_set:
        policy.check_count(asked.limit)


def _catalogue(policy: Policy) -> dict[str, Any]:
    algorithms = []
    for name, algorithm in policy.algorithms.items():
        schema = algorithm.schema()
        for option, described in schema["properties"].items():
            described["default"] = getattr(algorithm, option)
        algorithms.append({"name": name, "description": algorithm.summary(), "schema": schema})
    languages = [{"code": code, "name": language.name} for code, language in LANGUAGES.items()]
    return {"default": policy.default, "algorithms": algorithms, "languages": languages, "best": policy.allow_best}
