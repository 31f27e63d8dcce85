"""The web application: its routes, and what stands before them."""

from fastapi import APIRouter, Depends, FastAPI, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware

from subtopic.base.errors import SubtopicError
from subtopic.base.package import VERSION
from subtopic.server import reference
from subtopic.server.access import Access, token_check
from subtopic.server.answers import Health
from subtopic.server.bodies import AssignRequest, ClusterRequest, EditRequest, SearchRequest
from subtopic.server.carrot2.bodies import Carrot2Request
from subtopic.server.carrot2.routes import carrot2_routes
from subtopic.server.carrot2.wire import IGNORED_HEADER
from subtopic.server.config import Config
from subtopic.server.dispatch import Dispatcher
from subtopic.server.explorer.files import add_routes
from subtopic.server.explorer.routes import page_routes
from subtopic.server.failures import failure
from subtopic.server.gate import Gate
from subtopic.server.lingering import Lingering
from subtopic.server.metrics import MEDIA_TYPE, Metrics
from subtopic.server.openapi import describe, operation
from subtopic.server.replies import JSON, WARNINGS_HEADER, Refusal
from subtopic.server.routes import own_routes
from subtopic.server.shedding import Shedding
from subtopic.server.sources import Sources
from subtopic.workers.pool import Pool
from subtopic.writers.json_file import json_line

_WORTH_COMPRESSING = 10_000  # Bytes. A smaller answer leaves in one burst of packets anyway.


def create_app(config: Config, dispatcher: Dispatcher, sources: Sources, *, on_loopback: bool) -> FastAPI:
    app = FastAPI(
        title="subtopic",
        version=VERSION,
        description="Turn search results, or any short texts, into a handful of clearly labelled topics.",
        openapi_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys((Refusal, SubtopicError, HTTPException, RequestValidationError), failure),
    )
    metrics = Metrics(dispatcher)
    guarded = [Depends(token_check(config.token))] if config.token else []
    app.include_router(own_routes(dispatcher, sources), dependencies=guarded)
    app.include_router(page_routes(dispatcher, sources), dependencies=guarded)
    app.include_router(carrot2_routes(dispatcher, guarded))
    app.include_router(_metrics_route(metrics), dependencies=guarded)
    _add_open_routes(app, dispatcher.pool)
    posted = frozenset(path for path, methods in app.openapi()["paths"].items() if "post" in methods)
    app.add_middleware(GZipMiddleware, minimum_size=_WORTH_COMPRESSING, compresslevel=1)
    app.add_middleware(Shedding, dispatcher.places, posted)
    if config.allow_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=config.allow_origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization", "X-Requested-With"],
            expose_headers=["Retry-After", "Server-Timing", WARNINGS_HEADER, IGNORED_HEADER],
        )
    app.add_middleware(Gate, Access(config, on_loopback=on_loopback), metrics, config.access_log)
    app.add_middleware(Lingering)
    return app


def _metrics_route(metrics: Metrics) -> APIRouter:
    router = APIRouter()

    @router.get("/metrics", name="metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
    async def report() -> Response:
        """Report counts and timings for Prometheus."""
        return Response(metrics.text(), media_type=MEDIA_TYPE)

    return router


def _add_open_routes(app: FastAPI, pool: Pool) -> None:
    """These hold no data, and need no token."""

    @app.get("/healthz", **operation(Health))
    async def health() -> dict[str, int]:
        """Answer at once, however busy the workers are."""
        return {"workers": len(pool.workers)}

    add_routes(app)
    description = describe(app, ClusterRequest, SearchRequest, EditRequest, AssignRequest, Carrot2Request)

    @app.get("/openapi.json", include_in_schema=False)
    async def openapi() -> Response:
        return Response(json_line(description), media_type=JSON)

    @app.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        return Response(reference.page(description), headers=reference.HEADERS, media_type="text/html")
