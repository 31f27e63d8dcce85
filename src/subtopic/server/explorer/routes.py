"""The routes that only the page uses."""

from fastapi import APIRouter, Request, Response

from subtopic.server.dispatch import Dispatcher
from subtopic.server.explorer import jobs
from subtopic.server.routes import searched
from subtopic.server.sources import Sources


def page_routes(dispatcher: Dispatcher, sources: Sources) -> APIRouter:
    router = APIRouter(prefix="/explorer", include_in_schema=False)

    @router.post("/search")
    async def search(request: Request) -> Response:
        _, hits = await searched(request, dispatcher, sources)
        with dispatcher.places.one():
            return await dispatcher.run(request, jobs.hits_as_file, hits)

    @router.post("/cluster")
    async def cluster(request: Request) -> Response:
        return await dispatcher.post(request, jobs.cluster)

    @router.post("/export")
    async def export(request: Request) -> Response:
        return await dispatcher.post(request, jobs.export)

    @router.post("/sheets")
    async def sheets(request: Request) -> Response:
        return await dispatcher.post(request, jobs.sheets)

    return router
