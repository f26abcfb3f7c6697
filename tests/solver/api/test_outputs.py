"""No output is an input, another output or a store; and a name's suffix is true of its file."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import COMMAND, ROOT, king, knight, run, saved

import tourwright
from tourwright import InputError, check_proof, compare, export, search, solve

NONE = king("3x4")  # it has no tour, and the proof is in DRAT
SQUARE = "p edge 4 4\ne 1 2\ne 2 3\ne 3 4\ne 4 1\n"
ONE_RUN = {"models": "order", "time_limit": 30}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("in.yaml", "in.txt", "in.svg", "in.pdf", "p-2.yaml"):
        saved(tmp_path, knight("3x4"), name)
    saved(tmp_path, {"problem": "tour", "board": {"graph": "graph.txt"}}, "graph.yaml")
    for name in ("graph.txt", "g.col"):
        Path(name).write_text(SQUARE)
    shutil.copy(ROOT / "tests/data/release-1.1/store.sqlite", "store")
    shutil.copy(ROOT / "tests/data/format-1/store.sqlite", "old-store.svg")
    return tmp_path


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def refused(action, said="would overwrite"):
    before = contents()
    with pytest.raises(InputError, match=said):
        action()
    assert contents() == before


@pytest.mark.parametrize(
    "command",
    [
        "compare in.yaml --store new --csv new",
        "compare in.yaml --store new --csv new-journal",
        "compare in.txt --csv in.txt",
        "compare . --csv graph.txt",
        "compare in.yaml --sat-command ./in.txt --csv in.txt",
        "export in.yaml -o store",
        "export g.col -o g.col",
        "generate in.yaml -o in.yaml",
        "generate p-2.yaml --count 2 -o p.yaml",
        "generate in.yaml --picture a.pdf --booklet ./a.pdf",
        "search graph.yaml --each start --csv graph.txt",
        "search --square 3 --proof a --csv a",
        "solve in.yaml --picture old-store.svg",
        "solve in.yaml --proof a.svg/b --picture a.svg",
        "show in.svg --picture in.svg",
        "check in.yaml in.svg --picture in.svg",
        "decode in.yaml in.svg --picture in.svg",
    ],
)
def test_a_command_refuses_before_any_work(command):
    before, done = contents(), run(*command.split())
    assert (done.returncode, done.stdout, contents()) == (2, "", before)
    assert "would overwrite" in done.stderr


def test_a_graph_that_a_child_reads_within_the_time_limit_is_kept():
    os.link("graph.txt", "out.svg")
    words = ("solve", "graph.yaml", "--time-limit", 60, "--picture", "out.svg")
    done = run(*words, env={**os.environ, "TOURWRIGHT_NO_FORK": "1"})
    assert (done.returncode, done.stdout) == (2, "") and "the input graph.txt" in done.stderr


def test_a_plugin_and_its_modules_are_kept():
    Path("mine.py").write_text("import helper_of_mine\n")
    Path("helper_of_mine.py").write_text("")
    os.symlink("helper_of_mine.py", "out.cnf")
    done = run("export", "in.yaml", "--plugin", "mine.py", "-o", "out.cnf")
    assert done.returncode == 2 and "would overwrite the plugin" in done.stderr
    tourwright.load_plugin("mine.py")
    refused(lambda: export("in.yaml", "out.cnf"), "the plugin")


def test_redirected_streams_are_files_like_any_other():
    def status(command, **streams):
        words = [*COMMAND, *command.split()]
        return subprocess.run(words, stderr=subprocess.DEVNULL, **streams).returncode

    before = contents()
    with open("in.txt") as source, open("in.txt", "a") as end, open("store", "a") as store:
        assert status("export - -o in.txt", stdin=source) == 2
        assert status("export in.txt -o -", stdout=end) == 2
        assert status("show in.yaml", stdout=store) == 2
    assert contents() == before
    with open("log", "w") as log:
        assert status("search --square 3 --csv log", stdout=log) == 2
        assert status("search --square 3 --csv /dev/stdout --b-file /dev/fd/1", stdout=log) == 0
    assert "rows,columns" in Path("log").read_text()


@pytest.mark.parametrize("kept", ["in.txt", "store"])
def test_no_path_or_link_hides_a_file(folder, kept):
    Path("a/b").mkdir(parents=True)
    os.symlink(kept, "soft")
    os.symlink("a/b", "deep")
    os.link(kept, "hard")
    for name in (folder / kept, f"a/../{kept}", f"deep/../../{kept}", f"{kept}/", "soft", "hard"):
        refused(lambda name=name: export("in.txt", name))
    refused(lambda: export("soft" if kept == "in.txt" else "in.txt", kept))


@pytest.mark.parametrize("ending", ["-journal", "-wal", "-shm", ".0123456789abcdef.npz"])
def test_the_files_beside_a_store_are_part_of_it(ending):
    refused(lambda: export("in.yaml", f"store{ending}"), "part of the store")


def test_a_store_does_not_take_an_input_for_its_journal():
    shutil.copy("in.yaml", "store-journal")
    refused(lambda: solve("store-journal", store="store"))
    refused(lambda: tourwright.count("store-journal", store="store"))
    refused(lambda: tourwright.recall("store", instance="store-journal"))
    refused(lambda: compare("store-journal", store="store"))
    refused(lambda: search([3], instance="store-journal", store="store"))


def test_python_functions_keep_their_inputs():
    refused(lambda: export("graph.yaml", "graph.txt"))
    refused(lambda: tourwright.draw("in.svg", "in.svg"))
    refused(lambda: tourwright.booklet(["in.yaml", "in.pdf"], "in.pdf"))
    refused(lambda: solve(NONE, proof="new", store="new"))
    shutil.copy("store", "blocks.txt")
    refused(lambda: tourwright.regenerate_blocks("."))


def test_a_study_remembers_its_inputs(monkeypatch):
    survey, comparison = search([3], instance="in.svg"), compare("in.svg", **ONE_RUN)
    Path("elsewhere").mkdir()
    os.symlink("../in.svg", "elsewhere/link.csv")
    os.symlink("../in.svg", "elsewhere/link.svg")
    monkeypatch.chdir("elsewhere")
    for write in (survey.write_table, survey.write_b_file, comparison.write_csv):
        refused(lambda write=write: write("link.csv"))
    for study in (survey, comparison):
        refused(lambda study=study: tourwright.draw(study, "link.svg"))
    for write in (survey.write_table, survey.write_table, comparison.write_csv):
        write("earlier.csv")
    assert "order" in Path("earlier.csv").read_text()


def test_a_callback_may_read_what_the_search_has_written():
    verdicts = []

    def replay(result):
        verdicts.append(check_proof(result.problem, result.stats["proof"]).valid)
        export("proofs/3x4/proved-instance.json", "latest.cnf")

    search([3], [4], missing=0, proof="proofs", on_result=replay)
    assert verdicts == [True]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such modes")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_an_earlier_output_is_replaced_and_keeps_its_permissions(mode):
    Path("out.cnf").write_text("earlier")
    solve(NONE, proof="proof", model="order")
    outputs = [Path("out.cnf"), *Path("proof").iterdir()]
    for path in outputs:
        path.chmod(mode)
    export("in.yaml", "out.cnf")
    solve(NONE, proof="proof", model="order")
    assert "p cnf" in Path("out.cnf").read_text() and check_proof(NONE, "proof")
    assert [path.stat().st_mode & 0o777 for path in outputs] == [mode] * 5


@pytest.mark.parametrize(
    "name", ["formula.cnf", "proof.drat", "proved-instance.json", "longest-tour.json"]
)
def test_a_proof_replaces_no_file_of_the_user(name):
    Path("3x4").mkdir()
    Path("3x4", name).write_text("mine")
    refused(lambda: solve(king("3x4", missing="fewest"), proof="3x4"), f"{name} is not from")
    refused(lambda: search([3], [4], missing="fewest", proof="."), f"{name} is not from")


def test_a_manifest_answers_only_for_its_own_files():
    by_counting = king("8x8")
    solve(by_counting, proof="proof")
    Path("proof/best-tour.json").write_text("mine")
    solve(by_counting, proof="proof")
    assert Path("proof/best-tour.json").read_text() == "mine"
    Path("proof/formula.cnf").write_text("mine")
    refused(lambda: solve(by_counting, proof="proof"), "formula.cnf is not from")


def test_a_file_that_comes_during_the_solve_is_kept():
    def intrude(result):
        Path("proofs/3x4").mkdir(exist_ok=True)
        Path("proofs/3x4/formula.cnf").write_text("mine")

    survey = search([3], [3, 4], missing=0, proof="proofs", jobs=1, on_result=intrude)
    assert Path("proofs/3x4/formula.cnf").read_text() == "mine"
    assert "formula.cnf is not from" in survey.results[3, 4].proof_failure


def test_proving_again_leaves_the_instance_that_it_reads():
    solve(NONE, proof="proof")
    instance = Path("proof/proved-instance.json")
    instance.write_text(spaced := json.dumps(json.loads(instance.read_text()), indent=4))
    assert solve(instance, proof="proof").stats["proof"] == "proof"
    assert instance.read_text() == spaced and check_proof(instance, "proof")


@pytest.mark.parametrize(
    ("model", "name"),
    [("circuit", "x.cnf"), ("order", "x.opb"), ("order", "x.pb"), ("order", "x.CNF.GZ")],
)
def test_an_export_is_refused_under_the_suffix_of_another_format(model, name):
    refused(lambda: export("in.yaml", name, model=model), "names another format")


def test_an_export_has_the_format_that_its_suffix_names():
    for name, model in {"a.CNF": "order", "a.txt": "order", "b.pbtxt": "circuit"}.items():
        export("in.yaml", name, model=model)
    export("in.yaml", "b.PB", model="circuit")
    assert Path("a.CNF").read_text() == Path("a.txt").read_text()
    assert b"variables {" in Path("b.pbtxt").read_bytes()
    assert b"variables {" not in Path("b.PB").read_bytes()


@pytest.mark.parametrize(
    "command",
    [
        "generate in.yaml -o p.col",
        "compare in.yaml --csv r.json",
        "search --square 3 --b-file b.csv",
    ],
)
def test_no_other_output_takes_the_suffix_of_another_format(command):
    done = run(*command.split())
    assert (done.returncode, done.stdout) == (2, "") and "names another format" in done.stderr
