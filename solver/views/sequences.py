"""A search along one side, as a b-file of the On-Line Encyclopedia of Integer Sequences."""

from itertools import dropwhile

from tourwright.models.problem.errors import InputError
from tourwright.solver.formats.files.output import require_writable, write_whole
from tourwright.solver.formats.files.suffixes import require_fitting_suffix
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.family import Family, Place
from tourwright.solver.formats.results.study_results import SearchResults
from tourwright.solver.views.survey import asks_for_a_value, shown_value

ONE_SIDE = "is for a search of one side: --square, --cube, --axes, or one row or column count"
_NO_SUCH_ROUTE = -1  # the encyclopedia's custom


def indices(family: Family) -> dict[int, Place]:
    """Each board by its n. Raises InputError unless the family is a sequence."""
    if (numbered := family.sequence()) is None:
        raise InputError(f"a b-file {ONE_SIDE}")
    if numbered and len(numbered) != max(numbered) - min(numbered) + 1:
        raise InputError("a b-file may skip no n; search a range such as 3..20")
    return numbered


def require_b_file_name(path: FilePath | None) -> None:
    if path is not None:
        require_writable(path, "b-file")
        require_fitting_suffix(path, "a b-file", (".txt",))


def write_b_file(survey: SearchResults, path: FilePath) -> None:
    """From the first board on which the instance means something, while each is settled."""
    require_b_file_name(path)
    lines, boards = [], indices(survey.family).items()
    for n, place in dropwhile(lambda pair: pair[1] in survey.meaningless, boards):
        if (result := survey.by_place.get(place)) is None:
            break
        count = result.typed_facts.count
        if not (count.exact if count else result.is_settled):
            break
        exists = int(result.status != "infeasible")
        value = shown_value(survey, result) if asks_for_a_value(survey) else exists
        if value == _NO_SUCH_ROUTE:
            cause = f"a({n}) is {value}, which in a b-file means that there is no route"
            raise InputError(f"{path}: {cause}; write a table, or add a constant to the objective")
        lines.append(f"{n} {_NO_SUCH_ROUTE if value is None else value}\n")
    write_whole(path, "".join(lines))
