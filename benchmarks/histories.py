"""`audit` on what platforms export: grouped near-misses, seats, and a million rows."""

import csv
import json
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from typing import Any

import pyarrow
from pyarrow import parquet

import service
from benchmarks import hands
from benchmarks.bulk import run_command
from benchmarks.unit import Figure

_RELEASE = "c3081b3"  # 1.1.0
_ROWS, _TURNS = 60_000, 3

Row = dict[str, Any]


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


def _seats(rng: Random, rows: int) -> Iterator[Row]:
    """Deals of a valid show and two such losers."""
    for number in range(rows // 3):
        while True:
            show = hands.valid(rng).request(grouped=True)
            held = [show, *(hands.near(rng).request(grouped=True) for _ in range(2))]
            players = [
                {"id": f"p{at}", "outcome": "in_play" if at else "show", "groups": hand["groups"]}
                for at, hand in enumerate(held)
            ]
            try:
                deal = {"wild_joker": show["wild_joker"], "players": players}
                settled = service.call("settle_deal", deal)
                break
            except ValueError:  # Too many copies of a card.
                continue
        for seat, line in zip(players, settled["players"], strict=True):
            yield {
                "deal_id": f"d{number}",
                "player": seat["id"],
                "outcome": "winner" if seat["outcome"] == "show" else "loser",
                "wild_joker": show["wild_joker"],
                "hand": " | ".join(map(" ".join, seat["groups"])),
                "points": line["points"],
            }


def _games(rng: Random, rows: int) -> Iterator[Row]:
    """Whole games of Pool, each of such deals among those who are still in."""
    seats = iter(_seats(rng, 4 * rows))
    for number in range(rows // 18):
        totals, game = dict.fromkeys(("p0", "p1", "p2"), 0), list[Row]()
        for deal_no in count(1):
            if len(still_in := [player for player in totals if totals[player] < 101]) == 1:
                break
            for player, seat in zip(still_in, list(islice(seats, 3)), strict=False):
                totals[player] += seat["points"]
                row = {"game_id": f"g{number}", **seat, "deal_no": deal_no, "player": player}
                game.append(row | {"total": totals[player]})
        terms = {"variant": "pool_101", "entry_fee": "100", "rake_percent": "10"}
        yield from (row | terms | {"payout": 270 * (row["player"] == "p0")} for row in game)


def _save(rows: list[Row], file: Path, size: int | None = None) -> Path:
    """To reach a `size` the rows go round again, under new ids."""
    key = next(iter(rows[0]))
    named = (
        row | {key: f"{row[key]}-{at // len(rows)}"}
        for at, row in enumerate(islice(cycle(rows), size or len(rows)))
    )
    if file.suffix == ".parquet":
        parquet.write_table(pyarrow.Table.from_pylist(list(named)), file)
        return file
    with file.open("w", newline="") as text:
        if file.suffix == ".csv":
            writer = csv.DictWriter(text, list(rows[0]))
            writer.writeheader()
            writer.writerows(named)
        else:
            text.writelines(json.dumps(_as_request(row)) + "\n" for row in named)
    return file


def _as_request(row: Row) -> Row:
    hand = {"wild_joker": row["wild_joker"], "text": row["hand"]}
    return {"id": row["id"], "hand": hand, "role": "loser", "ruling": {"points": row["points"]}}


def _ratio(first: tuple[Any, ...], second: tuple[Any, ...]) -> float:
    turns = [(run_command(*first).seconds, run_command(*second).seconds) for _ in range(_TURNS)]
    return sum(one for one, _ in turns) / sum(other for _, other in turns)


def histories(rng: Random) -> Iterator[Figure]:
    rows = list(_hands(rng, _ROWS))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (release := folder / "release").mkdir()
        archive = subprocess.run(["git", "archive", _RELEASE], capture_output=True, check=True)
        subprocess.run(["tar", "-x", "-C", release], input=archive.stdout, check=True)
        for ending, target in (("csv", 1.3), ("jsonl", None)):
            file = _save(rows, folder / f"hands.{ending}")
            times = _ratio(("audit", file, 1, release), ("audit", file, 1))
            yield Figure(
                f"audit's speed on grouped near-misses against 1.1.0, as {ending}",
                f"{times:.2f} times",
                f"{target} times" if target else "",
                target and times >= target,
            )
        seats = _save(list(_seats(rng, _ROWS)), folder / "seats.csv")
        times = _ratio(("audit", seats, 1), ("audit", folder / "hands.csv", 1))
        yield Figure(
            "a seat against a row of hands", f"{times:.2f} times", "1.5 times", times <= 1.5
        )


def million(rng: Random) -> Iterator[Figure]:
    made = {"hands": list(_hands(rng, 10_000)), "seats": list(_seats(rng, 10_000))}
    made["games"] = list(_games(rng, 10_000))
    with tempfile.TemporaryDirectory() as folder:
        for kind, ending in (
            ("hands", "csv"),
            ("hands", "parquet"),
            ("seats", "csv"),
            ("seats", "parquet"),
            ("games", "csv"),
        ):
            file = Path(folder, f"{kind}.{ending}")
            small, large = (
                run_command("audit", _save(made[kind], file, size)).megabytes
                for size in (99_999, 999_999)
            )
            yield Figure(
                f"audit's memory at a million rows and at 100,000: {kind}, {ending}",
                f"{large:.0f} MB against {small:.0f} MB",
                "within a fifth",
                large <= 1.2 * small,
            )
