"""Carrot2's routes."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response, params

from subtopic.server.carrot2 import job
from subtopic.server.carrot2.bodies import Carrot2Request
from subtopic.server.carrot2.names import ALGORITHM_NAMES, LANGUAGE_NAMES
from subtopic.server.carrot2.templates import check_templates, templates_of
from subtopic.server.carrot2.wire import MEDIA_TYPE, PREFIX, Carrot2Error, Carrot2List, Carrot2Result, encoded
from subtopic.server.dispatch import Dispatcher
from subtopic.server.openapi import operation

Indent = Annotated[str | None, Query(description="Indent the answer.")]


def carrot2_routes(dispatcher: Dispatcher, guards: Sequence[params.Depends]) -> APIRouter:
    policy = dispatcher.policy
    check_templates(policy)
    listing = {
        "algorithms": dict.fromkeys(ALGORITHM_NAMES, LANGUAGE_NAMES),
        "templates": {
            name: {key: template.get(key) for key in ("language", "algorithm")}
            for name, template in templates_of(policy).items()
        },
    }

    async def carrot2_cluster(
        request: Request,
        template: Annotated[str | None, Query(description="A name from /service/list.")] = None,
        indent: Indent = None,
        service_info: Annotated[str | None, Query(alias="serviceInfo", description="Add timings.")] = None,
    ) -> Response:
        """Group documents, in Carrot2's protocol."""
        arguments = job.Arguments(template, _is_on(indent), _is_on(service_info), request.state.arrival)
        return await dispatcher.post(request, job.cluster, arguments)

    async def carrot2_list(indent: Indent = None) -> Response:
        """List the algorithms, languages and templates, in Carrot2's protocol."""
        return Response(encoded(listing, indent=_is_on(indent)), media_type=MEDIA_TYPE)

    router = APIRouter()

    def add(method: str, path: str, answer: Callable[..., Any], about: dict[str, Any]) -> None:
        for each in (path, path + "/{below:path}"):  # Carrot2 takes any path below a route for that route.
            shown = each == path
            router.add_api_route(each, answer, methods=[method], dependencies=guards, include_in_schema=shown, **about)
            router.add_api_route(each, _nothing, methods=["OPTIONS"], include_in_schema=False)

    add("POST", f"{PREFIX}/cluster", carrot2_cluster, operation(Carrot2Result, Carrot2Request, Carrot2Error))
    add("GET", f"{PREFIX}/list", carrot2_list, operation(Carrot2List, error=Carrot2Error))
    return router


async def _nothing() -> Response:
    return Response()


def _is_on(switch: str | None) -> bool:
    return switch is not None and switch.lower() in ("", "true", "yes", "on", "enabled")
