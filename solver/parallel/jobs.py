"""A job, as its child process runs it: what it sends, and how its end is reported."""

import gc
import os
import sys
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from tourwright.models.problem.errors import InternalError, TourwrightError, WillNotFit

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection

    Connection = PipeConnection
else:
    from multiprocessing.connection import Connection as Connection

Send: TypeAlias = Callable[[Any], None]
Job: TypeAlias = Callable[[Connection], None]  # given its end of the pipe to its parent


class Ended(NamedTuple):
    """A child's last message. `died` says how, if its job did not finish."""

    died: str | None = None
    error: TourwrightError | None = None


def run(job: Job, connection: Connection) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # some solvers print
    sys.stdout = sys.stderr  # what a user's model prints is for the user
    gc.freeze()  # collecting what was inherited would copy it, or run its finalisers
    try:
        job(connection)
        connection.send(Ended())
    except TourwrightError as error:
        connection.send(Ended(error=error))
    except WillNotFit as error:
        connection.send(Ended(died=str(error)))
    except MemoryError:
        connection.send(Ended(died="the memory limit of this machine or process was reached"))
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        text = f"{error!r} in {os.path.basename(place.filename)}, line {place.lineno}"
        connection.send(Ended(error=InternalError(text)))
