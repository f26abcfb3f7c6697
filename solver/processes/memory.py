"""The most memory that this process has held, and how much the machine has left."""

import sys


def free_bytes() -> int:
    import psutil  # late, as it slows a small command

    return int(psutil.virtual_memory().available)


if sys.platform == "linux":

    def peak_bytes() -> int:
        """Not from `getrusage`, whose figure a new interpreter inherits from its parent."""
        with open("/proc/self/status", "rb") as status:
            return 1024 * int(status.read().partition(b"VmHWM:")[2].split()[0])

elif sys.platform == "win32":
    import psutil

    def peak_bytes() -> int:
        return int(psutil.Process().memory_info().peak_wset)

else:
    import resource

    def peak_bytes() -> int:
        unit = 1 if sys.platform == "darwin" else 1024
        return unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
