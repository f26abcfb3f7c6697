"""What the literature's encodings share: each vertex has one successor and one predecessor.

That leaves a cover by cycles. They differ in how they rule out all but a single cycle.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeAlias

from tourwright.models.core.encoding import SAT_SOLVERS, SatEncoding
from tourwright.models.core.formula import Formula
from tourwright.models.core.graph import load_scipy
from tourwright.models.core.method import ON, Options
from tourwright.models.core.model import Model
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import Detail
from tourwright.models.tours.formulas.rule_clauses import rules_up_to, state
from tourwright.models.tours.formulas.variables.successors import (
    Arcs,
    Successors,
    each_vertex_is_entered_and_left_once,
    end_leads_to_start,
    no_move_is_made_both_ways,
    root_is_left_for_its_lower_neighbour,
)

# It states its clauses, and says whether they rule out every short cycle. If not, cuts do.
OneCycle: TypeAlias = Callable[[Formula, Arcs, Options], bool]


def encode(one_cycle: OneCycle, tour: Tour, options: Options) -> SatEncoding:
    formula = Formula()
    successors = Successors(formula, tour)
    arcs = successors.arcs
    with formula.family("cover"):
        each_vertex_is_entered_and_left_once(formula, arcs)
        no_move_is_made_both_ways(formula, successors)
        end_leads_to_start(formula, successors)
    state(formula, tour.looking_at(Detail.EDGES, Detail.ARCS), successors)
    if options["symmetry-breaking"] == "on" and _is_reversible(successors):
        with formula.family("symmetry breaking"):
            root_is_left_for_its_lower_neighbour(formula, arcs)
    with formula.family("one cycle"):
        cuts = None if one_cycle(formula, arcs, options) else arcs.cuts
    return SatEncoding(formula, successors.decode, cuts, successors.exclude, options["sat"])


def _is_reversible(successors: Successors) -> bool:
    tour = successors.tour
    may_be_named = 1 if tour.closed else 0
    has_direction = tour.looking_at(Detail.ARCS) or len(successors.named) > may_be_named
    return tour.board.size > 1 and not has_direction


def objection(tour: Tour) -> str | None:
    return None if tour.is_complete else "it is for tours that miss no square"


def model(
    name: str, summary: str, one_cycle: OneCycle, options: Mapping[str, Sequence[str]]
) -> Model:
    return Model(
        name,
        summary,
        objection,
        partial(encode, one_cycle),
        options={"sat": SAT_SOLVERS, **options, "symmetry-breaking": ON},
        answers=Tour,
        takes=rules_up_to(Detail.ARCS),
        preload=lambda tour: load_scipy(),
        takes_graphs=True,
    )
