"""The routes of the page. A request carries an instance's text, and never a path."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tourwright.models.problem.errors import InputError
from tourwright.models.problem.limits import Limit
from tourwright.solver.api.draw import SUFFIXES, picture
from tourwright.solver.formats.examples import examples
from tourwright.solver.formats.instance import from_text
from tourwright.solver.formats.mapping import as_mapping
from tourwright.solver.views.pictures import replay
from tourwright.solver.web.jobs import SECONDS, SOLVES, PageSolve, PageSolves

REQUEST_BYTES = Limit(256_000, "bytes in a request")
_STATIC = Path(__file__).parent / "static"
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def _error(status: int, message: object) -> Response:
    return Response(json.dumps({"error": str(message)}), status, media_type="application/json")


def _only_from(port: int) -> Middleware:
    """Another site's page can reach a local port, by its own name or by ours. Refuse both."""
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def guard(request: Request, onward: Callable[[Request], Awaitable[Response]]) -> Response:
        host = request.headers.get("host", "")
        is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if host not in hosts or request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return _error(403, "this server answers only its own page, on this machine")
        if is_foreign and request.url.path != "/":
            return _error(403, "this server answers only its own page")
        response = await onward(request)
        response.headers.update(_HEADERS)
        return response

    return Middleware(BaseHTTPMiddleware, dispatch=guard)


async def _body(request: Request) -> dict[str, Any]:
    if request.headers.get("content-type", "").split(";")[0] != "application/json":
        raise HTTPException(415, "send application/json")
    content = b""
    async for chunk in request.stream():
        if len(content := content + chunk) > REQUEST_BYTES.most:
            raise HTTPException(413, str(REQUEST_BYTES.error()))
    try:
        body = json.loads(content)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict) or not isinstance(body.get("yaml"), str):
        raise InputError("send a JSON object with the instance's text under 'yaml'")
    return body


def _job(request: Request) -> PageSolve:
    jobs: PageSolves = request.app.state.jobs
    if request.path_params["key"] not in jobs:
        raise HTTPException(404, "there is no such solve; only the latest are kept")
    return jobs[request.path_params["key"]]


async def _solve(request: Request) -> Response:
    body = await _body(request)
    seconds = body.get("time_limit", 60)
    if not isinstance(seconds, int | float) or not seconds > 0:
        raise InputError("the time limit is a number of seconds above 0")
    if seconds > SECONDS.most:
        raise SECONDS.error()
    problem = await run_in_threadpool(from_text, body["yaml"])
    if request.app.state.jobs.are_busy:
        return _error(429, SOLVES.error("wait for one, or cancel it"))
    return JSONResponse({"id": request.app.state.jobs.start(problem, seconds)}, 202)


async def _state(request: Request) -> Response:
    job = _job(request)
    job.cancelled |= request.method == "DELETE"
    return Response(json.dumps(job.state()), media_type="application/json")


def _download(request: Request) -> Response:
    result, suffix = _job(request).result, "." + request.path_params["suffix"]
    if result is None or suffix not in (".json", *SUFFIXES):
        raise HTTPException(404, "there is no such result")
    content = result.to_json() if suffix == ".json" else picture(result, suffix)
    attachment = {"Content-Disposition": f'attachment; filename="result{suffix}"'}
    return Response(content, headers=attachment, media_type="application/octet-stream")


def _constant(content: bytes | str, kind: str) -> Callable[[Request], Awaitable[Response]]:
    async def respond(request: Request) -> Response:
        return Response(content, media_type=kind)

    return respond


def application(port: int) -> Starlette:
    """Every file that is ever served is read here, once."""
    files = [*_STATIC.iterdir(), replay.FOLDER / "replay.js", replay.FOLDER / "replay.css"]
    routes = [
        Route(
            "/" + file.name.removesuffix("index.html"),
            _constant(file.read_bytes(), _TYPES[file.suffix]),
        )
        for file in files
        if file.suffix in _TYPES and not file.name.startswith(".")  # not what a system leaves
    ]
    texts = {name: path.read_text(encoding="utf-8") for name, path in examples().items()}
    shipped = {
        name: {"yaml": text, "instance": as_mapping(from_text(text))}
        for name, text in texts.items()
    }
    routes += [
        Route("/api/examples", _constant(json.dumps(shipped), "application/json")),
        Route("/api/solves", _solve, methods=["POST"]),
        Route("/api/solves/{key}", _state, methods=["GET", "DELETE"]),
        Route("/api/solves/{key}/result.{suffix}", _download),
    ]
    handlers: dict[Any, Any] = {
        InputError: lambda request, error: _error(400, error),
        HTTPException: lambda request, error: _error(error.status_code, error.detail),
    }
    app = Starlette(routes=routes, middleware=[_only_from(port)], exception_handlers=handlers)
    app.state.jobs = PageSolves()
    return app
