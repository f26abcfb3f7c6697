"""Errors that say where in a file they are."""

from tourwright.models.problem.errors import Complaint, InputError, LimitError


class BadLine(InputError):
    """Something wrong at a line. Whoever knows the file and the key adds them."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def located(error: InputError, label: str, line: int = 0, key: str = "") -> InputError:
    line = getattr(error, "line", 0) or line
    place = ", ".join(filter(None, (label, f"line {line}" if line else "", key and f"key '{key}'")))
    kind = LimitError if isinstance(error, LimitError) else InputError
    placed = kind(f"{place}: {error}" if place else str(error))
    placed.fault = Complaint(line, key, str(error))
    return placed
