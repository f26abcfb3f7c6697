"""The routes of the page. A request carries an instance's text, and never a path."""

import json
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tourwright.models.problem.errors import InputError
from tourwright.solver.api.draw import SUFFIXES, picture
from tourwright.solver.formats.instances.examples import examples
from tourwright.solver.formats.instances.instance import from_text
from tourwright.solver.formats.instances.mapping import as_mapping
from tourwright.solver.formats.results.record import Unsolved
from tourwright.solver.views.pictures import replay
from tourwright.solver.views.pictures.look import Look
from tourwright.solver.web.editing import edited
from tourwright.solver.web.instance_view import instance_view
from tourwright.solver.web.page_limits import (
    ADVICE,
    REQUEST_BYTES,
    SHEET_SQUARES,
    SOLVES,
    require_within_limits,
)
from tourwright.solver.web.running_tasks import PageSolve, PageSolves
from tourwright.solver.web.tasks import task_of

STATIC_FOLDER = Path(__file__).parent / "static"
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def _json(content: object, status: int = 200) -> Response:
    return Response(json.dumps(content), status, media_type="application/json")


def _error(status: int, message: object) -> Response:
    return _json({"error": str(message)}, status)


def _attachment(content: bytes | str, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type="application/octet-stream")


def _only_from(port: int) -> Middleware:
    """Another site's page can reach a local port, by its own name or by ours. Refuse both."""
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def admit(request: Request, onward: Callable[[Request], Awaitable[Response]]) -> Response:
        host = request.headers.get("host", "")
        is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if host not in hosts or request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return _error(403, "this server answers only its own page, on this machine")
        if is_foreign and request.url.path != "/":
            return _error(403, "this server answers only its own page")
        response = await onward(request)
        response.headers.update(_HEADERS)
        return response

    return Middleware(BaseHTTPMiddleware, dispatch=admit)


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


def _solve_of(request: Request) -> PageSolve:
    solves: PageSolves = request.app.state.solves
    if request.path_params["key"] not in solves:
        raise HTTPException(404, "there is no such solve; only the latest are kept")
    return solves[request.path_params["key"]]


def _look(request: Request) -> Look:
    asked: Mapping[str, Any] = request.query_params
    return Look(asked.get("style"), "bare" in asked, asked.get("paper"))


async def _instance(request: Request) -> Response:
    """Change some keys of a text, if asked to, and say what it then states."""
    body = await _body(request)
    text, changes = body["yaml"], body.get("changes", {})
    if not isinstance(changes, dict) or not all(
        isinstance(x, str | None) for x in changes.values()
    ):
        raise InputError("'changes' takes each key to its value as text, or to null")
    if changes:
        text = await run_in_threadpool(edited, text, changes)
    return _json(await run_in_threadpool(instance_view, text))


async def _sheet(request: Request) -> Response:
    problem = await run_in_threadpool(from_text, (await _body(request))["yaml"])
    if (suffix := "." + request.path_params["suffix"]) not in SUFFIXES:
        raise HTTPException(404, "there is no such kind of picture")
    require_within_limits(problem)
    SHEET_SQUARES.enforce(problem.board.size, ADVICE)
    content = await run_in_threadpool(picture, Unsolved.of(problem), suffix, _look(request))
    return _attachment(content, f"sheet{suffix}")


async def _start(request: Request) -> Response:
    body = await _body(request)
    task = await run_in_threadpool(task_of, body)
    if request.app.state.solves.are_busy:
        return _error(429, SOLVES.error("wait for one, or cancel it"))
    return _json({"id": request.app.state.solves.start(task, is_advice="written" in body)}, 202)


async def _state(request: Request) -> Response:
    solve = _solve_of(request)
    solve.cancelled |= request.method == "DELETE"
    solve.polls_since_leaving += 1
    return _json(solve.state())


async def _leave(request: Request) -> Response:
    _solve_of(request).note_leaving()
    return _json({})


def _download(request: Request) -> Response:
    results, suffix = _solve_of(request).results, "." + request.path_params["suffix"]
    which = 1 if "second" in request.query_params else 0
    if which >= len(results) or suffix not in (".json", *SUFFIXES):
        raise HTTPException(404, "there is no such result")
    result = results[which]
    content = result.to_json() if suffix == ".json" else picture(result, suffix, _look(request))
    return _attachment(content, f"result{suffix}")


def _constant(content: bytes | str, kind: str) -> Callable[[Request], Awaitable[Response]]:
    async def respond(request: Request) -> Response:
        return Response(content, media_type=kind)

    return respond


def application(port: int) -> Starlette:
    """Every file that is ever served is read here, once."""
    files = [*STATIC_FOLDER.iterdir(), replay.FOLDER / "replay.js", replay.FOLDER / "replay.css"]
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
        Route("/api/instance", _instance, methods=["POST"]),
        Route("/api/sheet.{suffix}", _sheet, methods=["POST"]),
        Route("/api/solves", _start, methods=["POST"]),
        Route("/api/solves/{key}", _state, methods=["GET", "DELETE"]),
        Route("/api/solves/{key}/leave", _leave, methods=["POST"]),
        Route("/api/solves/{key}/result.{suffix}", _download),
    ]
    handlers: dict[Any, Any] = {
        InputError: lambda request, error: _error(400, error),
        HTTPException: lambda request, error: _error(error.status_code, error.detail),
    }
    app = Starlette(routes=routes, middleware=[_only_from(port)], exception_handlers=handlers)
    app.state.solves = PageSolves()
    return app
