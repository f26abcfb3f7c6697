"""What a file's suffix promises about its content."""

from pathlib import Path

from tourwright.models.problem.errors import InputError
from tourwright.solver.formats.files.text import FilePath

DIMACS = (".cnf", ".dimacs")
CP_SAT_TEXT, CP_SAT_BINARY = (".pbtxt", ".textproto", ".txtpb"), (".pb", ".bin")
INSTANCES = (".yaml", ".yml", ".json")
CSV = (".csv",)
_KNOWN = {
    *(*DIMACS, *CP_SAT_TEXT, *CP_SAT_BINARY, *INSTANCES, *CSV),
    *(".opb", ".wbo", ".wcnf", ".icnf", ".qdimacs", ".drat", ".lrat", ".aig", ".aag"),
    *(".lp", ".mps", ".smt", ".smt2", ".mzn", ".fzn", ".hcp", ".tsp", ".col"),
    *(".svg", ".png", ".pdf", ".jpg", ".jpeg", ".gif", ".eps", ".tex", ".html", ".md"),
    *(".tsv", ".xls", ".xlsx", ".ods", ".xml", ".jsonl", ".db", ".sqlite", ".py"),
    *(".gz", ".bz2", ".xz", ".lzma", ".zst", ".zip"),
}


def suffix_of(path: FilePath) -> str:
    return Path(path).suffix.lower()


def require_fitting_suffix(path: FilePath, content: str, suffixes: tuple[str, ...]) -> None:
    """One of these, or one that promises nothing, as .txt does."""
    if (suffix := suffix_of(path)) in _KNOWN and suffix not in suffixes:
        cause = f"this is {content}, and {suffix} names another format"
        raise InputError(f"{path}: {cause}; end the name in {' or '.join(suffixes)}")
