"""What the words of an expression mean: `length`, the lists of squares, `step`, `at`, functions."""

from typing import Any

from tourwright.models.problem import limits
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.constraints.algebra import Algebra
from tourwright.models.tours.constraints.budget import Budget, PastLimit
from tourwright.models.tours.constraints.operations import (
    Meaningless,
    Operations,
    Place,
    are_known,
    kind_of,
)
from tourwright.models.tours.constraints.squares import Squares


class Vocabulary:
    def __init__(
        self, tour: Tour, algebra: Algebra, squares: Squares, ops: Operations, budget: Budget
    ) -> None:
        self._tour, self._algebra, self._squares = tour, algebra, squares
        self._ops, self._budget = ops, budget

    def named(self, name: str) -> Any:
        if name == "length":
            return self._algebra.length
        if self._tour.board.size > limits.UNROLLING.most:
            raise PastLimit(limits.UNROLLING)
        return self._squares.all if name == "squares" else getattr(self._squares, name)

    def entry(self, name: str, index: Any) -> Any:
        if name == "step":
            return self._algebra.step(self._square(index))
        if self._tour.fewest or len(self._tour.missing) != 1:
            raise Meaningless("needs 'missing' to be one number; use step[s]")
        if isinstance(index, tuple | str):
            raise Meaningless("needs a step, and has a square; a square's step is step[s]")
        step, last = self._ops.known_number(index, "an index"), self._tour.longest
        if not 1 <= step <= last:
            raise Meaningless(f"asks for step {step}, and the steps run from 1 to {last}")
        return Place(step)

    def call(self, name: str, arguments: list[Any]) -> Any:
        ops, algebra = self._ops, self._algebra
        match name, arguments:
            case "visited", [s]:
                return algebra.visited(self._square(s))
            case "before", [s, t]:
                return algebra.before(self._square(s), self._square(t))
            case "move", [s, t]:
                return algebra.moves(self._square(s), self._square(t))
            case "joined", [s, t]:
                return algebra.joined(self._square(s), self._square(t))
            case "neighbours" | "neighbors", [s]:
                self._budget.spend(len(around := algebra.onward(self._square(s))))
                return self._squares.written(around)
            case "min" | "max", _:
                items = arguments if len(arguments) > 1 else ops.items(arguments[0])
                self._budget.spend(len(items))
                return ops.extreme(1 if name == "max" else -1, items)
            case "abs", [x]:
                return ops.extreme(1, [ops.total([(x, sign)]) for sign in (1, -1)])
            case "len", [x]:
                return len(ops.items(x))
            case "range", _:
                ends = [ops.known_number(end, "an end") for end in arguments]
                if ends[2:] == [0]:
                    raise Meaningless("has a step of 0")
                if len(numbers := range(*ends)) > limits.UNROLLING.most:
                    raise PastLimit(limits.UNROLLING)
                return numbers
            case "zip", _:
                lists = list(map(ops.items, arguments))
                self._budget.spend(len(lists) * min(map(len, lists)))
                return list(zip(*lists, strict=False))
        assert name == "enumerate"
        self._budget.spend(len(items := ops.items(arguments[0])))
        return list(enumerate(items, *(ops.known_number(x, "a start") for x in arguments[1:])))

    def _square(self, value: Any) -> int:
        if (number := self._squares.number(value)) is not None:
            return number
        parts = value if isinstance(value, tuple) else (value,)
        if not are_known(parts):
            advice = "loop over the squares, as in any(at[k] == s and ... for s in squares)"
            raise Meaningless(f"has a square that is not known before solving; {advice}")
        board = self._tour.board
        is_flat = all(isinstance(part, int | str) for part in parts)
        if is_flat and (isinstance(value, tuple) or not board.has_coordinates):
            raise Meaningless(f"has {value!r:.40}, which is not on {board.in_words}")
        if not board.has_coordinates:
            raise Meaningless(f"needs a vertex, and has {kind_of(value)}")
        kind = "a tuple of other things" if isinstance(value, tuple) else kind_of(value)
        advice = "a square is a1, or a tuple (2, 3), and the one at step k is at[k]"
        raise Meaningless(f"needs a square, and has {kind}; {advice}")
