"""Each example in the manual runs, page by page, in an empty folder.

A `console` block's commands must succeed and print the lines shown, where ... is any text.
A `yaml` block is solved, and saved under the name in its first comment. A `python` block is run,
and saved too if it has such a comment. `sh` blocks install things or never end, and are left
to CI and to the tests of those commands.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT

import tourwright
from tourwright.models import registry

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
SLOW = ("proofs.md", "recipes.md", "searching.md", "your-own.md")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def run_console(block, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for entry in re.split(r"(?m)^\$ ", block)[1:]:
        command, *shown = entry.replace("uv run ", "").splitlines()
        options = {"cwd": folder, "env": os.environ | {"PATH": path}, "text": True}
        done = subprocess.run(command, shell=True, capture_output=True, **options)
        assert done.returncode == ("rejected" in entry), (command, done.stderr)
        for line in shown:
            assert re.search(".*".join(map(re.escape, line.split("..."))), done.stdout), (
                command,
                line,
            )


@pytest.mark.parametrize(
    "page",
    [pytest.param(page, marks=pytest.mark.slow) if page.name in SLOW else page for page in PAGES],
    ids=name_of,
)
def test_examples(page, tmp_path):
    text = page.read_text()
    for language, block in re.findall(r"(?ms)^```(\w+)\n(.*?)^```", text):
        if language == "console":
            run_console(block, tmp_path)
        elif language == "python":
            if named := re.match(r"# (\S+\.py)\n", block):
                (tmp_path / named[1]).write_text(block)
            subprocess.run([sys.executable, "-c", block], cwd=tmp_path, check=True)
        elif language == "yaml":
            named = re.match(r"# (\S+\.yaml)", block)
            (path := tmp_path / (named[1] if named else "example.yaml")).write_text(block)
            assert tourwright.solve(path).is_settled


def anchors(page):
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text())
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), (path, anchor)


def test_the_method_that_is_shown_is_the_one_that_runs():
    section = (
        (ROOT / "docs/how-it-works/extending.md").read_text().partition("## Adding a method")[2]
    )
    shown = re.search(r"(?ms)^```py\n(.*?)^```", section)[1]
    source = (ROOT / "models/tours/searches/thinning.py").read_text()
    last_import = list(re.finditer(r"(?m)^(from|import) .*\n+", source))[-1]
    assert shown == source[last_import.end() :]


def test_every_method_has_a_row_in_the_list_of_models():
    page = (ROOT / "docs/reference/models.md").read_text()
    rows = "".join(re.findall(r"(?m)^\|[^|]*\| For \|.*\n((?:\|.*\n)+)", page))
    first_cells = "".join(re.findall(r"(?m)^\|[^|]*", rows))
    assert sorted(re.findall(r"`(.+?)`", first_cells)) == sorted(registry.BUILT_IN)
