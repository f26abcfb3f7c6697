"""A search as a table: of boards, of squares, or of one side against its values."""

from collections.abc import Iterator

from tourwright.models.problem.hex_board import HexBoard
from tourwright.models.problem.objectives import aim_of, asks_for_the_best
from tourwright.models.problem.problems import Bounce, Distances, Path, Ruled, Tour
from tourwright.solver.formats.hexagons import drawn_columns, row_ends
from tourwright.solver.formats.instances.family import Family, Place
from tourwright.solver.formats.results.record import Record
from tourwright.solver.formats.results.study_results import SearchResults
from tourwright.solver.views.sheets import Sheet
from tourwright.solver.views.words import missing_words

_MEANINGLESS = "."
_CSV_COLUMNS = (
    "rows",
    "columns",
    "status",
    "missing",
    "model",
    "seed",
    "seconds",
    "reason",
    "value",
)
_EXTENTS = {range(1): "complete", range(1, 2): "nearly complete"}  # by the squares missing


def _missed(result: Record) -> int | None:
    if result.square_array is None or not isinstance(result.problem, Tour):
        return None
    return result.problem.board.size - len(result.square_array)


def asks_for_a_value(survey: SearchResults) -> bool:
    problem = survey.family.sample
    return (
        bool(survey.counting) or not isinstance(problem, Tour | Path) or asks_for_the_best(problem)
    )


def shown_value(survey: SearchResults, result: Record) -> int | None:
    """What a result measures, proved or not."""
    problem, facts = result.problem, result.typed_facts
    if facts.count:
        return facts.count.count
    if facts.track:
        return facts.track.steps
    if facts.table:
        return facts.table.diameter
    if result.square_array is None:
        return None
    if survey.length and isinstance(problem, Tour):
        return len(result.square_array) - (survey.length == "moves" and not problem.closed)
    return int(result.facts[aim.fact] if (aim := aim_of(problem)) else result.cost)


def mark(survey: SearchResults, place: Place) -> str:
    if place not in survey.family.problems:
        return _MEANINGLESS if place in survey.meaningless else ""
    result = survey.by_place.get(place)
    if result is None or result.status == "unknown":
        return "?"
    if count := result.typed_facts.count:
        return f"{count.count}" if count.exact else f"{count.count}+"
    if result.status == "infeasible":
        return "-"
    if not asks_for_a_value(survey):
        return "+"
    return f"{shown_value(survey, result)}{'' if result.is_settled else '?'}"


def _subject(family: Family) -> tuple[str, str]:
    """Such as "closed knight tour", and what follows it; without what the search varies."""
    problem, board = family.sample, family.sample.board
    where = f" on {board}" if family.each else ""
    shape = [f"on {board.grid_words}"] if board.grid_words and not family.each else []
    shape += [board.wrapping] if board.wrapping else []
    shape += ["with holes"] if board.inner_holes else []
    if not isinstance(problem, Ruled):
        piece = "bishop" if isinstance(problem, Bounce) else problem.piece.name
        return piece, ", ".join([where, *shape])
    rules = [rule for rule in problem.stated if rule.key != family.each]
    kinds = sorted(rule.words(board) for rule in rules if rule.is_adjective)
    # A square's name changes with the board, so a rule is named by its key alone.
    keeps_names = family.varies != "board"
    others = [
        rule.words(board) if keeps_names or rule.is_invariant else f"with its '{rule.key}'"
        for rule in rules
        if not rule.is_adjective
    ]
    if isinstance(problem, Path):
        ends = {"from": ("start", problem.start), "to": ("end", problem.end)}
        named = [
            f"{word} {board.name_of(at)}" for word, (key, at) in ends.items() if key != family.each
        ]
        as_named = "" if keeps_names else f" (as named on {board})"
        others.insert(0, " ".join(named) + as_named)
    noun = "tour" if isinstance(problem, Tour) else "path"
    mover = [problem.piece.name] if board.has_coordinates else []
    return " ".join([*kinds, *mover, noun]), ", ".join([where, *others, *shape])


def _with_article(words: str) -> str:
    return f"{'an' if words[0].lower() in 'aeiou' else 'a'} {words}"


def _question(survey: SearchResults) -> tuple[str, str]:
    problem, (subject, details) = survey.family.sample, _subject(survey.family)
    squares = problem.board.words.squares
    # A smaller board may cut a range of missing squares short.
    largest = max([problem, *survey.family.problems.values()], key=lambda each: each.board.size)
    if isinstance(largest, Tour) and not largest.fewest:
        if extent := _EXTENTS.get(largest.missing):
            subject = f"{extent} {subject}"
        else:
            details = f" {missing_words(largest)}{details}"
    if isinstance(problem, Path) and not problem.fewest:
        extent = "at most " if problem.moves is None else ""
        details = f" of {extent}{problem.most_moves} moves{details}"
    if survey.counting:
        best = "longest " if isinstance(problem, Tour) else "shortest "
        best = best if isinstance(problem, Tour | Path) and problem.fewest else ""
        kind = survey.counting.kind.replace("-", " ")
        return f"Number of {best}{subject}s{details} ({kind})", "2+ is at least 2; ? is unknown"
    if isinstance(problem, Bounce):
        return f"Steps of the bouncing {subject}{details}", "? is unknown"
    if isinstance(problem, Distances):
        mover = f" of the {subject}" if problem.board.has_coordinates else ""
        return f"Greatest distance{mover}{details}", f"among joined {squares}; ? is unknown"
    if not asks_for_the_best(problem):
        return (
            f"Is there {_with_article(subject)}{details}?",
            "+ is found; - is impossible; ? is unknown",
        )
    noun, measure = (
        ("tour", f"{squares} missing from") if isinstance(problem, Tour) else ("path", "moves in")
    )
    key = f"a number is proved; 2? is a {noun} found, not proved best; ? is unknown"
    if any(result.status == "infeasible" for result in survey.by_place.values()):
        key += "; - is impossible"
    if aim := aim_of(problem):
        details = details.replace(f", {aim.words(problem.board)}", "")
        return f"{aim.best.title()} {aim.fact} in {_with_article(subject)}{details}", key
    if survey.length:
        unit = squares if survey.length == "squares" else "moves"
        return f"Most {unit} in {_with_article(subject)}{details}", key
    return f"Fewest {measure} {_with_article(subject)}{details}", key


def caption(survey: SearchResults) -> tuple[str, str]:
    """The question, and the key to the marks."""
    family, (question, key) = survey.family, _question(survey)
    if family.each:
        question += (
            f" By its {family.each}." if question.endswith("?") else f", by its {family.each}"
        )
    if family.meaningless:
        key += f"; {_MEANINGLESS} is a {family.sample.board.words.board} on which it means nothing"
    return f"{family.sample.name}: {question}" if family.sample.name else question, key


def _names_its_places(family: Family) -> bool:
    """Otherwise each is a number of rows and of columns."""
    return family.varies != "board" or family.dimensions != {2}


def grid(family: Family) -> tuple[dict[int, str], dict[int, str]] | None:
    """The rows and the columns with their labels, unless the places are no plane."""
    if _names_its_places(family) and not family.each:
        return None
    if not family.each:
        rows, columns = (sorted({place[axis] for place in family.places}) for axis in (0, 1))
        return {m: str(m) for m in rows}, {n: str(n) for n in columns}
    if family.sample.board.dimension != 2:
        return None
    ranks, files = family.sample.board.edge_labels
    return dict(enumerate(ranks)), dict(enumerate(files))


def column_headings(survey: SearchResults) -> list[str]:
    return [survey.family.varies, "count" if survey.counting else "answer"]


def survey_sheet(survey: SearchResults) -> Sheet:
    family, (question, key), axes = survey.family, caption(survey), grid(survey.family)
    is_one_long_row = survey.counting and axes and len(axes[0]) == 1
    if axes is None or family.is_square or is_one_long_row:
        heading = column_headings(survey)
        listed = ([family.name(place), mark(survey, place)] for place in family.places)
        return Sheet(question, [heading, *listed], key)
    if family.each and isinstance(board := family.sample.board, HexBoard):
        return Sheet(question, _hexagons(survey, board), key)
    rows, columns = axes
    cells = [[label, *(mark(survey, (m, n)) for n in columns)] for m, label in rows.items()]
    corner = "" if family.each else "rows \\ columns"
    return Sheet(question, [[corner, *columns.values()], *cells], key)


def _hexagons(survey: SearchResults, board: HexBoard) -> list[list[str]]:
    """A column for each half of a cell, between the names of a row's first and last cell."""
    rows = [
        {2 * c + r: mark(survey, (r, c)) or "#" for c in columns}
        for r, columns in enumerate(drawn_columns(board))
    ]
    halves = range(min(map(min, rows)), max(map(max, rows)) + 1)
    body = [
        [first, *(row.get(half, "") for half in halves), last]
        for row, (first, last) in zip(rows, row_ends(board), strict=True)
    ]
    return [["from", *[""] * len(halves), "to"], *body]


def survey_rows(survey: SearchResults) -> Iterator[list[object]]:
    """A line for each place, with the details of its solve."""
    family = survey.family
    is_named = _names_its_places(family)
    yield [*_CSV_COLUMNS, *([family.varies] if is_named else [])]
    for place in family.places:
        sides = family.sample.board.sides if family.each else place
        line: list[object] = [*sides] if len(sides) == 2 else [None, None]
        if result := survey.by_place.get(place):
            line += [result.status, _missed(result), result.model, result.stats.get("seed")]
            value = shown_value(survey, result) if asks_for_a_value(survey) else None
            line += [round(result.seconds, 4), result.reason, value]
        elif place in survey.meaningless:
            line += ["invalid", None, None, None, None, survey.meaningless[place], None]
        else:
            continue
        yield [*line, *([family.name(place)] if is_named else [])]
