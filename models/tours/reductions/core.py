"""The core that merging leaves, as a formula: choose a state for each part.

Its vertices are those on a border. A state links two of them wherever one of its paths leads from
one to the other through the part's inside. The chosen states must give each vertex two links, and
the links must form one cycle. Cuts see to that; as they speak of links, one cut bars a short cycle
however it runs inside the parts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

import numpy as np

from tourwright.models.core.encoding import Clauses
from tourwright.models.core.formula import FALSE, TRUE, Formula
from tourwright.models.core.graph import components
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.tours.formulas.cycles import crossed_twice
from tourwright.models.tours.reductions.forcing import Edge, in_order
from tourwright.models.tours.reductions.parts import Part

_LISTED_UP_TO = 8  # choices at a vertex; with more, counting them takes fewer clauses


class StateChoice:
    """Of one part's state."""

    def __init__(self, formula: Formula, part: Part) -> None:
        self._formula, self.part = formula, part
        if len(part.table) == 1:
            self.states = np.array([TRUE], dtype=np.int32)
        elif len(part.table) == 2:
            self.states = formula.variables("state", 1) * np.array([1, -1], dtype=np.int32)
        else:
            self.states = formula.variables("state", len(part.table))
            formula.exactly_one(self.states)
        states: list[int] = self.states.tolist()
        self._literals = {frozenset([row]): literal for row, literal in enumerate(states)}
        self._literals[frozenset(range(len(part.table)))] = TRUE

    def is_among(self, rows: Iterable[int]) -> int:
        among = frozenset(rows)
        if among not in self._literals:
            others = frozenset(range(len(self.part.table))) - among
            if others not in self._literals:
                is_other = int(self._formula.any_of("among", self.states[sorted(others)])[0])
                self._formula.add_rows([is_other, *self.states[sorted(among)]])
                self._formula.add(-is_other, -self.states[sorted(among)])
                self._literals[others] = is_other
            self._literals[among] = -self._literals[others]
        return self._literals[among]


def _links(part: Part) -> Iterator[list[Edge]]:
    """For each state."""
    listed, is_taken = zip(*part.edges(np.arange(len(part.table))), strict=True)
    edges = np.array(listed)
    for takes in np.transpose(is_taken):
        partners = defaultdict(list)
        for u, v in edges[takes].tolist():
            partners[u].append(v)
            partners[v].append(u)
        links = []
        for start in part.border:
            for at in partners[start]:
                previous = start
                while at not in part.border:
                    previous, at = at, sum(partners[at]) - previous
                if start < at:
                    links.append((start, at))
        yield links


class Core:
    def __init__(self, formula: Formula, parts: list[Part]) -> None:
        self.choices = [StateChoice(formula, part) for part in parts]
        self.spent: dict[int, list[int]] = defaultdict(list)  # a literal for each link at a vertex
        self.parallel: dict[Edge, list[int]] = defaultdict(list)  # one for each part with the link
        for choice in self.choices:
            with_link, with_degree = defaultdict(list), defaultdict(list)
            for row, links in enumerate(_links(choice.part)):
                for link in links:
                    with_link[link].append(row)
                for v, degree in Counter(v for link in links for v in link).items():
                    for least in range(1, degree + 1):
                        with_degree[v, least].append(row)
            for link, rows in with_link.items():
                self.parallel[link].append(choice.is_among(rows))
            for (v, _), rows in with_degree.items():
                self.spent[v].append(choice.is_among(rows))
        self.vertices = sorted({v for part in parts for v in part.border})
        listed = [(*link, x) for link, literals in self.parallel.items() for x in literals]
        table = np.array(listed, dtype=np.int32).reshape(-1, 3)
        self._ends: Ints = np.searchsorted(self.vertices, table[:, :2])
        self._linked = table[:, 2]

    def made(self, true: Bools) -> Ints:
        """The numbers of the links that an assignment makes."""
        return np.flatnonzero(true[self._linked])

    def short_cycles(self, made: Ints) -> list[Ints]:
        """The links of each cycle, unless there is only one."""
        a, b = self._ends[made].T
        cycles = components(a, b, len(self.vertices))[a]
        if not cycles.any():
            return []
        return np.split(made[cycles.argsort(kind="stable")], np.bincount(cycles).cumsum()[:-1])

    def cuts(self, true: Bools) -> Clauses:
        """Two links leave each short cycle."""
        cycles = self.short_cycles(self.made(true))
        return [clause for links in cycles for clause in crossed_twice(self._leaving(links))]

    def barring(self, links: Ints) -> Clauses:
        """Two clauses only, as many cycles are barred: not all its links, and one that leaves."""
        return [np.unique(-self._linked[links]).tolist(), [FALSE, *self._leaving(links)]]

    def _leaving(self, links: Ints) -> list[int]:
        is_inside = np.zeros(len(self.vertices), dtype=bool)
        is_inside[self._ends[links]] = True
        a, b = is_inside[self._ends.T]
        return list(self._linked[a != b].tolist())

    def decode(self, true: Bools) -> Ints:
        chosen = ((choice.part, int(true[choice.states].argmax())) for choice in self.choices)
        return in_order([edge for part, row in chosen for edge in part.taken(row)])


def each_vertex_has_two_links(formula: Formula, core: Core) -> None:
    alike = defaultdict(list)
    for v in core.vertices:
        free = [literal for literal in core.spent[v] if literal != TRUE]
        alike[len(free), 2 - core.spent[v].count(TRUE)].append(free)
    for (width, wanted), listed in alike.items():
        rows = np.array(listed, dtype=np.int32)
        if wanted == 1:
            formula.exactly_one(rows)
        elif wanted == 2 and 2 <= width <= _LISTED_UP_TO:
            for three in combinations(rows.T, 3):
                formula.add(*(-literal for literal in three))
            for all_but_one in combinations(rows.T, width - 1):
                formula.add(*all_but_one)
        else:
            formula.count_within(rows, range(wanted, wanted + 1))


def no_two_links_form_a_cycle(formula: Formula, core: Core) -> None:
    for literals in core.parallel.values():
        if len(literals) > 1 and len(core.vertices) > 2:
            formula.at_most_one(literals)


def encode(parts: list[Part]) -> tuple[Formula, Core]:
    formula = Formula()
    core = Core(formula, parts)
    each_vertex_has_two_links(formula, core)
    no_two_links_form_a_cycle(formula, core)
    return formula, core
