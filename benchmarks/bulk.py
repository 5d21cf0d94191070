"""`rummy-referee audit`: how it scales over cores, and that its memory does not grow."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks import hands
from benchmarks.unit import Figure, encoded
from service.operations.hands import VALIDATE
from service.operations.operation import House

# Runs the command from a small parent, because a child's peak counts the memory it forked with.
_MEASURED = """
import resource, subprocess, sys
command = [sys.executable, "-c", "from service.cli import main; main()", *sys.argv[1:]]
assert subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode < 2
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _rulings(rng: Random, lines: int) -> Iterator[bytes]:
    """One in fifty is wrong, and so is judged again under every house rule."""
    for _ in range(lines):
        hand = hands.mixed(rng)
        points = max(2, VALIDATE.run(hand, House()).answer["score"]) + (rng.random() < 0.02)
        yield encoded({"hand": hand, "role": "loser", "ruling": {"points": points}}) + b"\n"


class _Run(NamedTuple):
    seconds: float
    megabytes: float  # At the peak of its largest process.


def _audit(file: Path, workers: int) -> _Run:
    started = time.perf_counter()
    command = [sys.executable, "-c", _MEASURED, "audit", str(file), "--workers", str(workers)]
    peak = subprocess.run(command, capture_output=True, check=True).stdout
    return _Run(time.perf_counter() - started, int(peak) / 1024)


def bulk(rng: Random) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "rulings.jsonl")
        with file.open("wb") as lines:
            lines.writelines(_rulings(rng, 100_000))
        turns = [(_audit(file, 1), _audit(file, 2)) for _ in range(5)]
        gain = sum(one.seconds for one, _ in turns) / sum(two.seconds for _, two in turns)
        small = median(two.megabytes for _, two in turns)
        yield Figure("audit on 2 cores against 1", f"{gain:.2f} times", "1.7 times", gain >= 1.7)
        with file.open("ab") as lines:
            lines.writelines(_rulings(rng, 900_000))
        seconds, large = _audit(file, 2)
    measured = f"{large:.0f} MB against {small:.0f} MB"
    yield Figure(
        "audit's memory, 1,000,000 lines against 100,000", measured, "the same", large < 1.1 * small
    )
    yield Figure("audit of 1,000,000 lines on 2 cores", f"{seconds:.0f} s")
