"""A script that kills a process when its own input closes: `watchdog.py PID [SECONDS]`.

The input is a pipe from the solver's parent, which every system closes however the parent ends.
The solver cannot watch the pipe itself, since CaDiCaL and Kissat let no other thread run.
"""

import os
import sys
import threading

_KILL = 9  # SIGKILL; Windows has no such name, and takes the number for an exit code


def main() -> None:
    reader = threading.Thread(target=os.read, args=(0, 1), daemon=True)
    reader.start()
    reader.join(float(sys.argv[2]) if len(sys.argv) > 2 else None)
    os.kill(int(sys.argv[1]), _KILL)


if __name__ == "__main__":
    main()
