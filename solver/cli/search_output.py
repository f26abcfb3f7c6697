"""What `search` prints. Of a stream of graphs it prints each answer, and then forgets it."""

import heapq

from tourwright.solver.cli import terminal
from tourwright.solver.formats.instances.family import GraphFamily, Place
from tourwright.solver.formats.results.record import FORMAT, NO_MODEL
from tourwright.solver.result import Result
from tourwright.solver.studies.search import Survey
from tourwright.solver.views.recurrence import refusal_json
from tourwright.solver.views.survey import caption, column_headings, mark
from tourwright.solver.views.words import printable

_MOST_HELD = 1_000  # rows that wait for an earlier graph's


class SearchOutput:
    def __init__(
        self, survey: Survey, as_json: bool, is_proving: bool, keeps_results: bool
    ) -> None:
        self._survey, self._family, self._as_json = survey, survey.family, as_json
        self._is_proving, self._keeps_results = is_proving, keeps_results
        self._is_a_stream = isinstance(survey.family, GraphFamily)
        self._codes = {0}
        self._held: list[tuple[int, str]] = []
        self._rows_printed = 0
        self._keys: dict[str | None, str] = {}  # to the marks, by status; the longest has them all

    def report(self, place: Place, result: Result | None) -> None:
        if self._as_json and result:
            terminal.say(result.json_pieces(**self._family.json_keys(place)))
        elif self._as_json:
            self._say_invalid(place)
        if not isinstance(self._family, GraphFamily):
            return
        if result:
            self._judge(place)
        if not self._as_json:
            self._add_row(place, result.status if result else None)
        if not self._keeps_results:
            self._warn_of_damage()
            self._survey.by_place.pop(place, None)
            self._family.forget(place)

    def _say_invalid(self, place: Place) -> None:
        head = {"format": FORMAT, **self._family.json_keys(place), "status": "invalid"}
        empty = dict.fromkeys(("model", "backend", "squares", "moves"))
        reason = self._family.meaningless[place]
        terminal.say_json({**head, **empty, "reason": reason, "facts": {}, "stats": {}})

    def _add_row(self, place: Place, status: str | None) -> None:
        if status not in self._keys:
            question, key = caption(self._survey)
            if not self._keys:
                terminal.say(f"{printable(question)}\n\n{_row(*column_headings(self._survey))}")
            self._keys[status] = key
        heapq.heappush(self._held, (place[0], mark(self._survey, place)))
        while self._held and (
            self._held[0][0] <= self._rows_printed + 1 or len(self._held) > _MOST_HELD
        ):
            self._say_a_row()

    def _say_a_row(self) -> None:
        number, answer = heapq.heappop(self._held)
        self._rows_printed = max(self._rows_printed, number)
        terminal.say(_row(str(number), answer))

    def flush(self) -> None:
        while self._held:
            self._say_a_row()

    def end(self) -> None:
        self._warn_of_damage()
        self.flush()
        if self._is_a_stream:
            if self._keys:
                terminal.say("\n" + max(self._keys.values(), key=len))
        elif self._as_json:
            for place in self._family.meaningless:
                self._say_invalid(place)
            if recurrence := self._survey.recurrence:
                terminal.say(recurrence.to_json())
            elif reason := self._survey.why_no_recurrence:
                terminal.say(refusal_json(reason))
        else:
            terminal.say(str(self._survey))

    def _warn(self, place: Place, text: str | None) -> None:
        noun = "graph " if self._is_a_stream else ""
        terminal.warn(f"{noun}{self._family.name(place)}: {text}")

    def _warn_of_damage(self) -> None:
        for place in sorted(self._survey.damaged):
            self._warn(place, "a stored result fails the checker, and was passed over")
        self._survey.damaged.clear()

    def _judge(self, place: Place) -> None:
        result = self._survey.by_place[place]
        if is_unproved := self._is_proving and result.lacks_proof:
            self._warn(place, f"no proof was written: {result.proof_failure or result.reason}")
        if result.model == NO_MODEL:
            self._warn(place, result.reason)
        if is_unproved and result.proof_failure:
            self._codes.add(terminal.BAD_INPUT)
        elif is_unproved or not self._survey.is_settled(result):
            self._codes.add(terminal.NO_ANSWER)

    def exit_code(self) -> int:
        if not self._is_a_stream:  # those were judged as they came
            for place in self._survey.by_place:
                self._judge(place)
        if self._survey.why_no_recurrence:
            self._codes.add(terminal.NO_ANSWER)
        return terminal.BAD_INPUT if terminal.BAD_INPUT in self._codes else max(self._codes)


def _row(graph: str, answer: str) -> str:
    return f"{graph:>5}  {answer:>6}"
