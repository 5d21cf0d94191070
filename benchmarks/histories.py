"""`audit` and `fit` on what platforms export: their speed, the gain from cores, and memory."""

import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random

import pyarrow
from pyarrow import parquet

import service
from benchmarks import hands
from benchmarks.bulk import Run, ratio, run_command
from benchmarks.months import Row, month, points_deals, pool_games, save_as_csv
from benchmarks.unit import Figure, at_least, at_most

_RELEASE = "9f02ee1"  # 1.2.0
_SEATS = 60_000
_SHOW = "AH 2H 3H | 5C 6C JK | 9S 9H 9D | KS KH KD KC"


def _hands(rng: Random, rows: int) -> Iterator[Row]:
    """Losers' hands that are nearly shows, as grouped, and all charged rightly."""
    for number in range(rows):
        hand = hands.near(rng).request(grouped=True)
        yield {
            "id": f"t{number}",
            "wild_joker": hand["wild_joker"],
            "hand": " | ".join(map(" ".join, hand["groups"])),
            "role": "loser",
            "points": service.call("validate", hand)["loser_pays"],
        }


def repeated(rows: list[Row], size: int) -> Iterator[Row]:
    """The rows go round again under new ids, too far apart for any cache to help."""
    key = next(iter(rows[0]))
    for at, row in enumerate(islice(cycle(rows), size)):
        yield row | {key: f"{row[key]}-{at // len(rows)}"}


def _check_out(folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", _RELEASE], capture_output=True, check=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder


def months(rng: Random) -> Iterator[Figure]:
    seats = month(rng, points_deals(rng), _SEATS)
    with tempfile.TemporaryDirectory() as name:
        folder = _check_out(Path(name))
        points = save_as_csv(seats, folder / "points.csv")
        games = save_as_csv(month(rng, pool_games(rng), _SEATS), folder / "games.csv")
        large = save_as_csv(repeated(seats, 4 * len(seats)), folder / "large.csv")

        def audit(file: Path, ending: str = "csv", workers: int = 1) -> partial[Run]:
            outputs = "-o", folder / f"out.{ending}", "--refunds", folder / "refunds.csv"
            return partial(run_command, "audit", file, *outputs, "--workers", workers)

        seconds = audit(points)().seconds
        yield Figure("audit of a Points month, a seat", f"{seconds / len(seats) * 1e6:.0f} µs")
        released = partial(audit(points), checkout=folder)
        yield at_least("its speed against 1.2.0", ratio(released, audit(points)), 3)
        for measure, other, target in (
            ("a seat of a Pool game", audit(games), 1.5),
            ("results as JSON Lines", audit(points, "jsonl"), 2),
        ):
            yield at_most(f"{measure}, against that", ratio(other, audit(points)), target, "times")
        yield at_least("two cores against one", ratio(audit(large), audit(large, workers=2)), 1.8)


def fits(rng: Random) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        for kind, cases, seats in (
            ("Points", points_deals, 2_400),
            ("Points", points_deals, _SEATS),
            ("Pool games", pool_games, 2_400),
        ):
            file = save_as_csv(month(rng, cases(rng), seats), Path(folder, "seats.csv"))
            fit, audit = (
                partial(run_command, each, file, "--workers", 1) for each in ("fit", "audit")
            )
            measure = f"fit of {seats:,} seats of {kind}, against their audit"
            yield at_most(measure, ratio(fit, audit, 2), 5, "times")


def start(rng: Random) -> Iterator[Figure]:
    check = partial(run_command, "check", _SHOW, "--wild", rng.choice(["7S", "8D", "QC"]))
    with tempfile.TemporaryDirectory() as folder:
        released = partial(check, checkout=_check_out(Path(folder)))
        released()  # Python compiles it on its first run.
        yield at_least("check from start to exit, against 1.2.0", ratio(released, check, 20), 2)


def million(rng: Random) -> Iterator[Figure]:
    made = {
        "hands": list(_hands(rng, 10_000)),
        "seats": month(rng, points_deals(rng), 10_000),
        "games": month(rng, pool_games(rng), 10_000),
    }

    def audit(kind: str, file: Path, size: int) -> Run:
        rows = repeated(made[kind], size // 10_000 * len(made[kind]))
        if file.suffix == ".csv":
            save_as_csv(rows, file)
        else:
            parquet.write_table(pyarrow.Table.from_pylist(list(rows)), file)
        return run_command(
            "audit", file, "--refunds", file.with_stem("refunds").with_suffix(".csv")
        )

    with tempfile.TemporaryDirectory() as folder:
        for kind, ending in (
            ("hands", "csv"),
            ("seats", "csv"),
            ("seats", "parquet"),
            ("games", "csv"),
        ):
            file = Path(folder, f"{kind}.{ending}")
            small, large = (audit(kind, file, size) for size in (100_000, 1_000_000))
            yield Figure(
                f"audit's memory at a million rows and at 100,000: {kind}, {ending}",
                f"{large.megabytes:.0f} MB in {large.seconds:.0f} s, and {small.megabytes:.0f} MB",
                "within a fifth",
                large.megabytes <= 1.2 * small.megabytes,
            )
