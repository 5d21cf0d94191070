"""The share of an audit on Dask that more workers cannot take: the caller's and the scheduler's."""

import resource
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from random import Random

import psutil

from benchmarks.bulk import run_command
from benchmarks.histories import repeated
from benchmarks.months import month, points_deals, pool_games, save_as_csv
from benchmarks.unit import Figure

_SEATS, _FILES = 600_000, 24
_ON_LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


def _seconds_used(processes: list[psutil.Process]) -> list[float]:
    """The processor time of the commands that have ended, and then of each of these."""
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    return [ended.ru_utime + ended.ru_stime, *(sum(each.cpu_times()[:2]) for each in processes)]


def cluster(rng: Random) -> Iterator[Figure]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)

        def start(*words: str) -> psutil.Process:
            command = [sys.executable, "-m", "dask", *words, *_ON_LOOPBACK]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return psutil.Process(process.pid)

        worker = "worker", address, "--no-nanny", "--nthreads", "1", "--local-directory", name
        processes = [start("scheduler", "--port", str(port)), start(*worker), start(*worker)]
        time.sleep(5)
        for kind, cases in (("Points", points_deals), ("Pool games", pool_games)):
            rows = month(rng, cases(rng), _SEATS // 20)
            rows = list(repeated(rows, 20 * len(rows)))
            (days := folder / kind).mkdir()
            for day in range(_FILES):
                save_as_csv(rows[day::_FILES], days / f"{day}.csv")
            before = _seconds_used(processes)
            outputs = "-o", folder / "out.csv", "--refunds", folder / "refunds.csv"
            run_command("audit", days, *outputs, "--dask", address)
            used = [now - then for now, then in zip(_seconds_used(processes), before, strict=True)]
            alone, spread = (sum(each) / len(rows) * 1e6 for each in (used[:2], used[2:]))
            share = alone / (alone + spread)
            yield Figure(
                f"on Dask, the share that cannot be spread: {kind}",
                f"{share:.1%}: {alone:.1f} µs a seat, beside {spread:.0f} µs on workers",
                "5%",
                share < 0.05,
            )
