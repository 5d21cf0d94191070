"""How many cores this process may really use."""

import os
from contextlib import suppress
from math import ceil
from pathlib import Path

# Where a quota and its period are, in version 2 of control groups and in version 1.
_QUOTA_FILES = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))


def usable_cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """A container's CPU limit, rounded up, where there is one. It sees all of the host's cores."""
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    for names in _QUOTA_FILES:
        with suppress(OSError, ValueError):  # No such file, or a quota of "max".
            quota, period = map(
                int, " ".join((cgroup / name).read_text() for name in names).split()
            )
            if quota > 0:
                return min(cores, ceil(quota / period))
    return cores
