"""Each player's sums over a whole history. They are kept on disk, as players may be millions."""

import sqlite3
from collections.abc import Iterable, Iterator
from decimal import Decimal
from heapq import nlargest
from itertools import groupby
from typing import NamedTuple

from service.bulk.refunds import Kind, Refund
from solver.money import EXACT

_MOST_SHOWN = 20


class PlayerTotal(NamedTuple):
    player: str
    currency: str
    sums: dict[Kind, Decimal]
    points_short: int  # Negative if the rulings were in the player's favour.
    unpriced: int

    @property
    def weight(self) -> tuple[Decimal, int, int]:
        return sum(self.sums.values(), Decimal()), abs(self.points_short), self.unpriced


class PlayerTotals:
    def __init__(self, store: sqlite3.Connection) -> None:
        self._store = store
        store.execute("CREATE TABLE refunds (player, currency, kind, amount, points)")

    def add(self, refunds: Iterable[Refund]) -> None:
        self._store.executemany(
            "INSERT INTO refunds VALUES (?, ?, ?, ?, ?)",
            (
                (
                    each.player.encode(errors="backslashreplace"),
                    *(each.currency, str(each.kind), str(each.amount), each.points or 0),
                )
                for each in refunds
                if each.player
            ),
        )

    def most_affected(self) -> list[PlayerTotal]:
        return nlargest(_MOST_SHOWN, self._totals(), key=lambda total: total.weight)

    def _totals(self) -> Iterator[PlayerTotal]:
        rows = self._store.execute("SELECT * FROM refunds ORDER BY player, currency")
        for (player, currency), refunds in groupby(rows, key=lambda row: row[:2]):
            sums: dict[Kind, Decimal] = {}
            short = unpriced = 0
            for _, _, kind, amount, points in refunds:
                short += -points if kind == Kind.CLAWBACK else points
                if kind == Kind.UNPRICED:
                    unpriced += 1
                else:
                    sums[Kind(kind)] = EXACT.add(sums.get(kind, Decimal()), Decimal(amount))
            yield PlayerTotal(player.decode(), currency, sums, short, unpriced)
