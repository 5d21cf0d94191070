"""`rummy-referee audit` and `fit`: the cost of a line, the gain from cores, and flat memory."""

import csv
import gzip
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import pyarrow
from pyarrow import parquet

import service
from benchmarks import hands
from benchmarks.unit import Figure, at_least, at_most, encoded, in_units
from service.config import Config
from service.history.audit import Job, audit_chunk
from service.history.defaults import Defaults
from service.history.read.files import File
from service.history.read.formats import ReadOptions
from service.history.store import History

# Runs the command from a small parent, because a child's peak counts the memory it forked with.
_MEASURED = """
import resource, subprocess, sys, time
started = time.perf_counter()
command = [sys.executable, "-c", "from service.cli import main; main()", *sys.argv[1:]]
assert subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode < 2
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_ROOT = Path(__file__).parents[1]
_BOOK = {"no_pure_sequence": "card_total", "wild_as_natural": False, "min_loss": 0}


def _rulings(rng: Random, lines: int, wrong: float, **rules: Any) -> list[dict[str, Any]]:
    rulings = []
    for _ in range(lines):
        hand = hands.mixed(rng)
        score = service.call("validate", hand | {"rules": rules})["score"]
        points = max(rules.get("min_loss", 2), score) + (rng.random() < wrong)
        rulings.append({"hand": hand, "role": "loser", "ruling": {"points": points}})
    return rulings


class Run(NamedTuple):
    seconds: float
    megabytes: float  # At the peak of its largest process.


def run_command(*words: object, checkout: Path = _ROOT) -> Run:
    line = [sys.executable, "-c", _MEASURED, *map(str, words)]
    printed = subprocess.run(line, capture_output=True, check=True, cwd=checkout).stdout
    seconds, peak = map(float, printed.split())
    return Run(seconds, peak / 1024)


def ratio(first: Callable[[], Run], second: Callable[[], Run], turns: int = 3) -> float:
    """How many times as long the first takes. They take turns, to meet the same noise."""
    times = [(first().seconds, second().seconds) for _ in range(turns)]
    return sum(one for one, _ in times) / sum(other for _, other in times)


def _save(rulings: list[dict[str, Any]], file: Path) -> Path:
    rows = [
        {
            "wild_joker": each["hand"]["wild_joker"],
            "hand": " | ".join(
                map(" ".join, each["hand"].get("groups") or [each["hand"]["cards"]])
            ),
            "role": "loser",
            "points": each["ruling"]["points"],
        }
        for each in rulings
    ]
    if file.suffix == ".parquet":
        parquet.write_table(pyarrow.Table.from_pylist(rows), file)
    elif file.suffix == ".csv":
        with file.open("w", newline="") as text:
            csv.writer(text).writerows([rows[0], *(row.values() for row in rows)])
    elif file.suffix == ".json":
        file.write_text(json.dumps(rulings))
    else:
        lines = b"".join(encoded(each) + b"\n" for each in rulings)
        file.write_bytes(gzip.compress(lines, 1) if file.suffix == ".gz" else lines)
    return file


def lines(rng: Random) -> Iterator[Figure]:
    job = Job(Defaults(Config()))

    def cost(wrong: float) -> float:
        text = b"\n".join(map(encoded, _rulings(rng, 10_000, wrong)))
        chunks = list(History([File(Path("rulings"), "", text)], ReadOptions()).chunks())
        return in_units(lambda chunk: audit_chunk(job, chunk), chunks) * len(chunks) / 10_000

    clean = cost(0)
    yield at_most("audit of an upheld hand, a line", clean, 2.2)
    yield at_most("audit with a fifth wrong, against none", cost(0.2) / clean, 2, "times")


def bulk(rng: Random) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        file = _save(_rulings(rng, 100_000, 0.02), Path(folder, "rulings.jsonl"))
        on_two = partial(run_command, "audit", file)
        gain = ratio(partial(on_two, "--workers", 1), on_two)
        yield at_least("audit on 2 cores against 1", gain, 1.7)
        _save(_rulings(rng, 100_000, 0.01, **_BOOK), file)
        audit, fit = run_command("audit", file).seconds, run_command("fit", file).seconds
    measured = f"{fit / audit:.1f} times ({fit:.0f} s against {audit:.0f} s)"
    yield Figure("fit of 100,000 lines, against their audit", measured, "5 times", fit <= 5 * audit)


def formats(rng: Random) -> Iterator[Figure]:
    rulings = _rulings(rng, 150_000, 0.02)
    with tempfile.TemporaryDirectory() as folder:
        for ending in ("jsonl", "gz", "json", "csv", "parquet"):
            small, large = (
                run_command(
                    "audit", _save(rulings[:size], Path(folder, f"rulings.{ending}"))
                ).megabytes
                for size in (15_000, 150_000)
            )
            measured = f"{large:.0f} MB against {small:.0f} MB"
            yield Figure(
                f"audit's memory at ten times the size, {ending}",
                measured,
                "the same",
                large < 1.1 * small,
            )
