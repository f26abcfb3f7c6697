"""`serve`: the page, on loopback only."""

import socket
from collections.abc import Callable

from tourwright.models.problem.errors import InputError
from tourwright.models.problem.limits import require_count


def serve(port: int = 8000, *, on_ready: Callable[[str], None] | None = None) -> None:
    """Serve until interrupted. Port 0 takes any free one; `on_ready` is told the address."""
    require_count("the port", port, 0, 65_535)
    try:
        import uvicorn

        from tourwright.solver.web.app import application
    except ImportError:
        raise InputError(
            "the page needs the extra 'web': pip install '.[web]' in a clone"
        ) from None
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise InputError(f"port {port} cannot be used ({error.strerror}); choose another") from None
    with listener:
        port = listener.getsockname()[1]
        config = uvicorn.Config(
            application(port), log_level="critical", lifespan="off", timeout_graceful_shutdown=1
        )
        if on_ready:
            on_ready(f"http://127.0.0.1:{port}/")
        uvicorn.Server(config).run([listener])
