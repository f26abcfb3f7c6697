"""What `models` prints."""

from tourwright.solver.api.list_models import ModelReport
from tourwright.solver.views.printing import table, wrapped


def models_text(reports: list[ModelReport]) -> str:
    if picked := next((report for report in reports if report.picked), None):
        return _plan_text(reports, picked)
    lines = [table((report.name, report.backend or "-", report.summary) for report in reports)]
    lines.append("\nOptions follow a name after colons, as in order:kissat:no-foursomes.")
    lines.append("The first value of each is its default.")
    for report in reports:
        options = [f"{key}={'|'.join(map(str, values))}" for key, values in report.options.items()]
        if options:
            lines.append(wrapped(f"{report.name}: {' '.join(options)}"))
    return "\n".join(lines)


def _plan_text(reports: list[ModelReport], picked: ModelReport) -> str:
    planned = [
        (r.in_plan, r.name, "can refute" if r.can_refute else "only finds", _why(r))
        for r in reports
        if r.in_plan
    ]
    others = [
        (r.name, "applies", r.summary) if r.applies else (r.name, "no", r.why)
        for r in reports
        if not r.in_plan
    ]
    parts = [
        f"The plan, in the order in which its methods join:\n{table(planned, right=[0])}",
        wrapped(f"Picked {picked.name}: {picked.why}."),
        f"Not in the plan:\n{table(others)}",
    ]
    return "\n\n".join(parts)


def _why(report: ModelReport) -> str | None:
    return "picked; see below" if report.picked else report.why
