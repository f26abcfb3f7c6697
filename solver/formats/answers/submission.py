"""One way of reading someone's answer. Where the text allows several, the checker tries each."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tourwright.models.problem.board import Ints

FORMS = "give a JSON result, a numbered grid or a list of squares"
AS_LIST = "a list of squares"


@dataclass(frozen=True)
class Submission:
    squares: Ints | None
    flaw: str | None = None  # why there are no squares to check
    status: str | None = None
    facts: Mapping[str, object] = field(default_factory=dict)  # what it says of its route
    reading: str | None = None  # how the text was taken, where there was a choice
    advice: str = ""  # how to write it so that there is none
    gives_way: bool = False  # to an earlier reading that is valid too
    is_guess: bool = False  # too far from the manual to accept, and too likely to call wrong
    written: tuple[Ints, Ints] | None = None  # a grid's numbers and their squares, gaps or not
    note: str = ""  # for the verdict on a valid route: which reading was taken
