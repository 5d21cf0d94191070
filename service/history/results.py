"""The store of a run's results. The summary, the report and the refund list are queries on it.

It is a temporary SQLite file, so memory stays flat however many rulings and players there are.
"""

import json
import pickle
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from enum import StrEnum, auto
from heapq import nlargest
from typing import Any, Literal, NamedTuple, cast

from service.history.refunds import Refund
from service.history.store import storable
from solver.money import EXACT

Amounts = Mapping[str, Decimal]  # By currency, and by "" where none is stated. It holds no 0.

_NO_AMOUNTS: Amounts = {}


class Note(StrEnum):
    """What a ruling can be counted under. Each note has a text."""

    FINDING = auto()
    RULES = auto()  # Its variant and the settings that differ, as JSON.
    VARIANT_USED = auto()  # One of the caller's --variant options.
    MISSING = auto()  # A fact that would decide it.
    MONEY_UNTESTED = auto()
    UNPRICED = auto()  # The code for why.
    EXPLAINED = auto()  # It is overturned, but right under some single change.
    WOULD_UPHOLD = auto()  # Such a change, as JSON.
    WARNING_CODE = auto()
    WARNING = auto()
    UNREADABLE = auto()  # Its place, and why.
    OTHER_UNIT = auto()  # The same, if it was refused for the unit of a figure.


Notes = Counter[tuple[Note, str]]


class Wrong(NamedTuple):
    """A ruling in which something was found wrong."""

    pattern: str
    day: str
    currency: str
    to_players: str
    to_platform: str
    remedies: str
    overcharged: int  # In points.
    undercharged: int
    is_unpriced: bool
    place: str
    explanation: str  # As JSON.


class Totals(NamedTuple):
    """What some wrong rulings come to."""

    rulings: int = 0
    to_players: Amounts = _NO_AMOUNTS
    to_platform: Amounts = _NO_AMOUNTS
    remedies: Amounts = _NO_AMOUNTS
    overcharged: int = 0
    undercharged: int = 0
    unpriced: int = 0  # Rulings with a wrong that has no sum.
    example: str = ""  # Where the first of them is.
    explanation: Sequence[str] = ()  # Of that one.


class PlayerTotal(NamedTuple):
    player: str
    currency: str
    sums: Mapping[str, Decimal]  # By the kind of refund.
    points_short: int  # Negative if the rulings were in the player's favour.
    unpriced: int


_TABLES = f"""
    PRAGMA journal_mode = OFF;
    CREATE TABLE notes (kind, text, rulings);
    CREATE TABLE wrongs ({", ".join(Wrong._fields)});
    CREATE TABLE refunds (player, currency, kind, amount, points, line);
"""
# With min(), SQLite takes the place and the explanation from each group's first row.
_TOTALS = """
    SELECT {key}, min(rowid), count(*) AS "rulings", sums_by(currency, to_players) AS "p [sums]",
        sums_by(currency, to_platform) AS "o [sums]", sums_by(currency, remedies) AS "r [sums]",
        sum(overcharged), sum(undercharged), sum(is_unpriced), place, explanation AS "e [json]"
    FROM wrongs GROUP BY 1 ORDER BY rulings DESC, 2
"""
_BY_PLAYER = """
    SELECT player, currency, sums_by(kind, amount) AS "s [sums]",
        sum(iif(kind = 'clawback', -points, points)), sum(kind = 'unpriced')
    FROM refunds WHERE player <> '' GROUP BY player, currency
"""
sqlite3.register_converter("sums", pickle.loads)
sqlite3.register_converter("json", json.loads)


class _SumsBy:
    """Adds up decimals for each key. SQLite's own sum would make floats of them."""

    def __init__(self) -> None:
        self.sums: dict[str, Decimal] = {}

    def step(self, key: str, amount: str) -> None:
        if number := Decimal(amount):
            self.sums[key] = EXACT.add(self.sums.get(key, Decimal(0)), number)

    def finalize(self) -> bytes:
        return pickle.dumps(self.sums)


class Results:
    def __init__(self) -> None:
        self._db = sqlite3.connect("", detect_types=sqlite3.PARSE_COLNAMES)
        self._db.executescript(_TABLES)
        self._db.create_aggregate("sums_by", 2, cast(Any, _SumsBy))

    def close(self) -> None:
        self._db.close()

    def add(
        self, notes: Notes, wrongs: Sequence[Wrong] = (), refunds: Sequence[Refund] = ()
    ) -> None:
        self._insert("notes", [(str(kind), text, n) for (kind, text), n in notes.items()])
        self._insert("wrongs", wrongs)
        self._insert(
            "refunds",
            [
                (
                    each.player,
                    each.currency,
                    each.kind,
                    str(each.amount or 0),
                    each.points or 0,
                    each.as_line(),
                )
                for each in refunds
            ],
        )

    def _insert(self, table: str, rows: Sequence[Sequence[object]]) -> None:
        for row in rows:
            cells = [storable(cell) if isinstance(cell, str) else cell for cell in row]
            self._db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", cells)

    def count(self, kind: Note) -> int:
        query = "SELECT coalesce(sum(rulings), 0) FROM notes WHERE kind = ?"
        return int(self._db.execute(query, [str(kind)]).fetchone()[0])

    def commonest(self, kind: Note, most: int = -1) -> Counter[str]:
        """Return each text with its number of rulings. Of equals, the earliest comes first."""
        query = """
            SELECT text, sum(rulings) FROM notes WHERE kind = ?
            GROUP BY text ORDER BY 2 DESC, min(rowid) LIMIT ?
        """
        return Counter(dict(self._db.execute(query, [str(kind), most])))

    def first(self, kind: Note, most: int) -> list[str]:
        query = "SELECT text FROM notes WHERE kind = ? ORDER BY rowid LIMIT ?"
        return [text for (text,) in self._db.execute(query, [str(kind), most])]

    def totals(self, by: Literal["pattern", "day", "''"]) -> dict[str, Totals]:
        """Return what the wrong rulings come to in each group, the largest first."""
        rows = self._db.execute(_TOTALS.format(key=by))
        return {key: Totals(*figures) for key, _, *figures in rows}

    def most_affected(self, most: int) -> list[PlayerTotal]:
        def weight(total: PlayerTotal) -> tuple[Decimal, int, int]:
            return sum(total.sums.values(), Decimal()), abs(total.points_short), total.unpriced

        return nlargest(most, map(PlayerTotal._make, self._db.execute(_BY_PLAYER)), key=weight)

    def refund_lines(self) -> Iterator[str]:
        return (line for (line,) in self._db.execute("SELECT line FROM refunds ORDER BY rowid"))

    def refunds_with_no_player(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM refunds WHERE player = ''").fetchone()[0])
