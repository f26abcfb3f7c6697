"""`lean/check` fails unless the claims are proved. A small project stands in for the real one."""

import shutil
import subprocess

import pytest
from helpers import ROOT

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("lake"), reason="Lean is not installed"),
]

CLAIMS = ["SevenRows", "SevenByNConjecture", "WideBoards", "EveryBoard"]
EVALUATIONS = [
    "stored_meet_the_lemmas",
    "small_boards_assembled",
    "wide_blocks_fit",
    "smallBoards_refuted",
    "strips_refuted",
]
STATEMENT = "".join(f"def OddKing.{claim} : Prop := 1 < 2\n" for claim in CLAIMS)
IMPORT = "import OddKing.Statement\n"
THEOREMS = (
    f"{IMPORT}namespace OddKing\n"
    + "".join(f"theorem {name} : 1 < 2 := by native_decide\n" for name in EVALUATIONS)
    + "".join(f"theorem {c[0].lower()}{c[1:]} : {c} := strips_refuted\n" for c in CLAIMS)
)
FIRST = "sevenRows : SevenRows := strips_refuted"


def checked(theorems, folder):
    ignore = shutil.ignore_patterns(".lake", "OddKing")
    shutil.copytree(ROOT / "lean", folder / "lean", ignore=ignore)
    files = {
        "lean/OddKing/Statement.lean": STATEMENT,
        "lean/OddKing/Theorems.lean": theorems,
        "solver/proofs/Refute.lean": "",
        "models/king/stored_blocks/blocks.txt": "",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return subprocess.run(["bash", folder / "lean/check"], capture_output=True, encoding="utf-8")


def test_it_prints_the_axioms_of_each_claim(tmp_path):
    done = checked(THEOREMS, tmp_path)
    assert done.returncode == 0
    assert done.stdout.count("is proved") == done.stdout.count("  OddKing.strips_refuted.") == 4


@pytest.mark.parametrize(
    ("honest", "false", "complaint"),
    [
        (FIRST, "sevenRows : True := trivial", "does not state"),
        (FIRST, "sevenRows : SevenRows := show 1 < 2 by native_decide", "assumes"),
        (FIRST, "sevenRows : SevenRows := by admit", "uses `sorry`"),
        (IMPORT, STATEMENT.replace("1 < 2", "2 > 1"), "already contains"),
        (IMPORT, f"{IMPORT}axiom assumed : False\n", "may not use"),
        (IMPORT, f"{IMPORT}@[implemented_by Nat.succ] def same (n : Nat) := n\n", "may not use"),
    ],
    ids=["another claim", "another evaluation", "a gap", "own claims", "an axiom", "other code"],
)
def test_it_calls_nothing_else_proved(honest, false, complaint, tmp_path):
    done = checked(THEOREMS.replace(honest, false), tmp_path)
    assert done.returncode and complaint in done.stdout + done.stderr
    assert "is proved" not in done.stdout
