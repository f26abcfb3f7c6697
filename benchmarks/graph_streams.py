"""The rate and the memory of `search` on a pipe of graphs.

It needs nauty's `geng`. The graphs are made first, so its own time is not counted.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import print_head, print_row

NON_HAMILTONIAN = {10: 2, 12: 5, 14: 35, 16: 219, 18: 1_666}  # connected cubic graphs: A164919


def searched(graphs, options):
    """How many have no cycle, the seconds by the clock and of the processor, and the megabytes."""
    command = [sys.executable, "-m", "tourwright", "search", "-", "--json", *options]
    began = time.perf_counter()
    with graphs.open() as source:
        search = subprocess.Popen(command, stdin=source, stdout=subprocess.PIPE)
    refuted = sum(json.loads(line)["status"] == "infeasible" for line in search.stdout)
    _, status, used = os.wait4(search.pid, 0)
    assert status == 0
    processor = used.ru_utime + used.ru_stime
    return refuted, time.perf_counter() - began, processor, used.ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vertices", type=int, default=16, choices=NON_HAMILTONIAN)
    parser.add_argument("--geng", default=shutil.which("geng") or "nauty-geng")
    given, options = parser.parse_known_args()  # the others go to `search`
    with tempfile.TemporaryDirectory() as folder:
        graphs = Path(folder, "cubic.g6")
        geng = [given.geng, "-q", "-c", "-d3", "-D3", str(given.vertices), graphs]
        subprocess.run(geng, check=True)
        total = len(graphs.read_text().split())
        refuted, clock, processor, megabytes = searched(graphs, options or ["--jobs", "1"])
    assert refuted == NON_HAMILTONIAN[given.vertices]
    print_head("Graphs", "Without a cycle", "Clock", "Processor", "Graphs a second of it", "Memory")
    times = f"{clock:.1f} s", f"{processor:.1f} s", f"{total / processor:.0f}"
    print_row(f"{total:,}", f"{refuted:,}", *times, f"{megabytes:.0f} MB")


if __name__ == "__main__":
    main()
