"""A job, as its child process runs it: what it sends, and how its end is reported."""

import gc
import os
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from tourwright.models.problem.errors import InternalError, TourwrightError, WillNotFit

Send: TypeAlias = Callable[[Any], None]


class Channel:
    """A child's end of the pipe to its parent. To call it is to send a message."""

    def __init__(self, connection: Any) -> None:
        self._send: Send = connection.send
        self.poll: Callable[[float | None], bool] = connection.poll
        self.receive_bytes: Callable[[], bytes] = connection.recv_bytes

    def __call__(self, message: Any) -> None:
        self._send(message)


Job: TypeAlias = Callable[[Channel], None]


@dataclass(frozen=True)
class Ended:
    """A child's last message. `died` says how, if its job did not finish."""

    died: str | None = None
    error: TourwrightError | None = None


def run(job: Job, send: Channel) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # some solvers print
    sys.stdout = sys.stderr  # what a user's model prints is for the user
    gc.freeze()  # collecting what was inherited would copy it, or run its finalisers
    try:
        job(send)
        send(Ended())
    except TourwrightError as error:
        send(Ended(error=error))
    except WillNotFit as error:
        send(Ended(died=str(error)))
    except MemoryError:
        send(Ended(died="the memory limit of this machine or process was reached"))
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        text = f"{error!r} in {os.path.basename(place.filename)}, line {place.lineno}"
        send(Ended(error=InternalError(text)))
