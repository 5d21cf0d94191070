"""Seeded months of play, as a platform would export them: a row for each seat, in no order."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import chain, count
from pathlib import Path
from random import Random
from typing import Any

import service
from benchmarks import hands

Row = dict[str, Any]

_WRONG = 1 / 25  # The share of deals.
_START = datetime.fromisoformat("2026-11-01T00:00:00+05:30")
_OUTCOMES = {"loser": 73, "first_drop": 13, "middle_drop": 9, "wrong_show": 5}
_AS_PLAYED = {"winner": "show", "wrong_show": "show", "loser": "in_play"}


def _held(rng: Random, outcome: str, left: Counter[str]) -> list[list[str]]:
    """Return some melds and loose cards that the shoe still has, and take them from it."""
    while True:
        melds = hands.valid(rng).groups[: rng.randint(0, 3 if outcome == "loser" else 1)]
        if (used := Counter(chain(*melds))) <= left and used.total() <= 10:
            loose = rng.sample(list((left - used).elements()), 13 - used.total())
            left -= used + Counter(loose)
            is_sorted = melds or rng.random() < 0.8  # With one group, it reads as ungrouped.
            return [*melds, loose[:3], loose[3:]] if is_sorted and loose[3:] else [*melds, loose]


def _deal(rng: Random, players: list[str], terms: Row) -> list[Row]:
    """Return the rows of a deal that was ruled rightly. The first player wins it."""
    show = hands.valid(rng)
    left = Counter(hands.SHOE) - Counter(show.cards)
    outcomes = rng.choices(list(_OUTCOMES), list(_OUTCOMES.values()), k=len(players) - 1)
    if "loser" not in outcomes:
        outcomes[0] = "loser"
    rows, seats = [], []
    for player, outcome in zip(players, ["winner", *outcomes], strict=True):
        groups = show.groups if outcome == "winner" else None
        if outcome in ("loser", "wrong_show"):
            groups = _held(rng, outcome, left)
        seats.append({"id": player, "outcome": _AS_PLAYED.get(outcome, outcome), "groups": groups})
        hand = " | ".join(map(" ".join, groups or ()))
        rows.append({"player": player, "outcome": outcome, "wild_joker": show.wild, "hand": hand})
    settled = service.call("settle_deal", {"wild_joker": show.wild, "players": seats, **terms})
    for row, line in zip(rows, settled["players"], strict=True):
        row |= {name: line[name] for name in ("points", "amount") if name in line} | terms
    return rows


def _miscount(rng: Random, rows: list[Row]) -> None:
    loser = rng.choice(rows[1:])
    loser["points"] += rng.choice([-9, -10] if loser["points"] > 60 else [9, 10, 20])


def _with_a_mistake(rng: Random, rows: list[Row]) -> None:
    """Half of the mistakes are in a charge, and half in the money alone."""
    winner, *losers = rows
    value, kept = Decimal(winner["point_value"]), 1 - Decimal(winner["rake_percent"]) / 100
    if rng.random() < 0.5:
        winner["amount"] = f"{Decimal(winner['amount']) * rng.choice([0, kept]):.2f}"
        return
    _miscount(rng, rows)
    for row in losers:
        row["amount"] = f"{-row['points'] * value:.2f}"
    winner["amount"] = f"{sum(row['points'] for row in losers) * value * kept:.2f}"


def _players(rng: Random) -> list[str]:
    return [f"u{n}" for n in rng.sample(range(10_000), rng.choice([2, 2, 2, 3, 4, 5, 6]))]


def _a_time(rng: Random) -> datetime:
    return _START + timedelta(seconds=rng.randrange(30 * 24 * 3600))


def points_deals(rng: Random) -> Iterator[list[Row]]:
    """Yield the rows of each deal."""
    for number in count():
        value, rake = rng.choice(["0.10", "0.50", "1.00", "5.00"]), rng.choice(["10", "15"])
        rows = _deal(rng, _players(rng), {"point_value": value, "rake_percent": rake})
        if rng.random() < _WRONG:
            _with_a_mistake(rng, rows)
        named = {"deal_id": f"D{number}", "at": _a_time(rng).isoformat()}
        yield [named | row for row in rows]


def pool_games(rng: Random) -> Iterator[list[Row]]:
    """Yield the rows of each game. Play goes on from a wrong charge, as it would on a platform."""
    for number in count():
        totals, start, game = dict.fromkeys(_players(rng), 0), _a_time(rng), []
        for deal_no in count(1):
            if len(still_in := [player for player in totals if totals[player] < 101]) == 1:
                break
            rows = _deal(rng, rng.sample(still_in, len(still_in)), {"variant": "pool_101"})
            if rng.random() < _WRONG:
                _miscount(rng, rows)
            at = (start + timedelta(minutes=4 * deal_no)).isoformat()
            for row in rows:
                totals[row["player"]] += row["points"]
                named = {"game_id": f"G{number}", "deal_no": deal_no, "at": at}
                game.append(named | row | {"total": totals[row["player"]]})
        terms, prize = {"entry_fee": "100.00", "rake_percent": "10"}, 90 * len(totals)
        yield [row | terms | {"payout": prize * (row["player"] in still_in)} for row in game]


def month(rng: Random, cases: Iterator[list[Row]], seats: int) -> list[Row]:
    """Return whole deals or games, up to about so many seats."""
    rows: list[Row] = []
    while len(rows) < seats:
        rows += next(cases)
    return rng.sample(rows, len(rows))


def save_as_csv(rows: Iterable[Row], file: Path) -> Path:
    with file.open("w", newline="") as text:
        writer = csv.writer(text)
        for number, row in enumerate(rows):
            writer.writerows([row.values()] if number else [row, row.values()])
    return file
