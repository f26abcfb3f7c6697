"""The command passes `--lean` and `--time-limit` on."""

import os

from helpers import king, run, saved

import tourwright


def test_the_flag_needs_a_proof_and_lean(tmp_path):
    instance, proof = saved(tmp_path, king("3x4")), tmp_path / "proof"
    tourwright.solve(instance, proof=proof)
    done = run("check", instance, "-", "--lean", stdin="a1")
    assert done.returncode and "needs --proof DIR" in done.stderr
    done = run("check", instance, "--proof", proof, "--lean", env=os.environ | {"PATH": ""})
    assert done.returncode and "conda-forge lean4" in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_a_proof_that_is_not_checked_in_time_is_unknown(tmp_path):
    instance, proof = saved(tmp_path, king("3x4")), tmp_path / "proof"
    tourwright.solve(instance, proof=proof)
    done = run("check", instance, "--proof", proof, "--time-limit", "0.000001")
    assert (done.returncode, done.stdout) == (3, "unknown: the time limit ran out\n")
