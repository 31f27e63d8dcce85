"""The routes that only the page uses."""

from fastapi import APIRouter, Request, Response

from subtopic.server.dispatch import Dispatcher
from subtopic.server.explorer import jobs
from subtopic.server.routes import searched
from subtopic.server.sources import Sources

_JOBS: dict[str, jobs.Job] = {
    "sheets": jobs.sheets,
    "cluster": jobs.cluster,
    "edit": jobs.edit,
    "summary": jobs.summary,
    "map": jobs.points,
    "export": jobs.export,
}
# A file travels with its topics, and one that could be opened must be exportable.
_BODIES_IN_A_PARCEL = 2


def page_routes(dispatcher: Dispatcher, sources: Sources) -> APIRouter:
    router = APIRouter(prefix="/explorer", include_in_schema=False)

    @router.post("/search")
    async def search(request: Request) -> Response:
        _, hits = await searched(request, dispatcher, sources)
        with dispatcher.places.one():
            return await dispatcher.run(request, jobs.hits_as_file, hits)

    def add(name: str, job: jobs.Job) -> None:
        @router.post(f"/{name}")
        async def answer(request: Request) -> Response:
            with dispatcher.places.one():
                body = await dispatcher.body(request, _BODIES_IN_A_PARCEL * dispatcher.policy.max_body)
                return await dispatcher.run(request, jobs.answer, body, job)

    for name, job in _JOBS.items():
        add(name, job)
    return router
