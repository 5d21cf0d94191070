"""How many cores this process may really use."""

import os
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path, PurePosixPath

# For version 2 of control groups and version 1: the controller, and its quota and period.
_QUOTA_FILES = {"": ("cpu.max",), "cpu": ("cpu.cfs_quota_us", "cpu.cfs_period_us")}


def usable_cores(
    cgroups: Path = Path("/sys/fs/cgroup"), membership: Path = Path("/proc/self/cgroup")
) -> int:
    """A container sees all of the host's cores. Its CPU limit counts, rounded up."""
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    return min([cores, *_quotas(cgroups, membership)])


def _quotas(cgroups: Path, membership: Path) -> Iterator[int]:
    """Of this process's own group, and of each above it."""
    paths: dict[str, str] = {}
    with suppress(OSError, ValueError):
        for line in membership.read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            paths |= dict.fromkeys(controllers.split(","), path.lstrip("/"))
    for controller, names in _QUOTA_FILES.items():
        group = PurePosixPath(paths.get(controller, ""))
        for folder in (cgroups / controller / each for each in (group, *group.parents)):
            with suppress(OSError, ValueError):  # No such file, or a quota of "max".
                figures = " ".join((folder / name).read_text() for name in names)
                quota, period = map(int, figures.split())
                if quota > 0:
                    yield ceil(quota / period)
