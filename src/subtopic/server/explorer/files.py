"""The explorer's files, as the server gives them out."""

from fastapi import FastAPI, HTTPException, Response

from subtopic.base.package import EXAMPLE
from subtopic.writers.explorer import STATIC

# Stated here because the system's table can be wrong, and browsers refuse a module of the wrong type.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def add_routes(app: FastAPI) -> None:
    files = {path.name: path for path in (*STATIC.iterdir(), EXAMPLE) if path.suffix in _MEDIA_TYPES}

    @app.get("/static/{name}", include_in_schema=False)
    async def static_file(name: str) -> Response:
        if name not in files:
            raise HTTPException(404, "there is no such file")
        return Response(files[name].read_bytes(), media_type=_MEDIA_TYPES[files[name].suffix], headers=_HEADERS)

    @app.get("/", include_in_schema=False)
    async def explorer() -> Response:
        return await static_file("index.html")
