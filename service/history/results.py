"""The store of a run's results. The summary, the report and the refund list are queries on it.

It is a temporary SQLite file, so memory stays flat however many rulings and players there are.
"""

import json
import pickle
import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from enum import StrEnum, auto
from heapq import nlargest
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast

from service.history.items import storable
from service.history.refunds import Refund, RefundList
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
    WARNING_CODE = auto()
    WARNING = auto()
    UNREADABLE = auto()  # Its place, and why.
    OTHER_UNIT = auto()  # The same, if it was refused for the unit of a figure.


Notes = Counter[tuple[Note, str]]


class Suspect(NamedTuple):
    """A bug or a house rule that would give just the figures of a wrong ruling."""

    cause: str
    setting: str = ""  # For a house rule, such as `first_drop = 20`.


class Wrong(NamedTuple):
    """A ruling in which something was found wrong."""

    origin: str  # Its place in the files.
    cause: str  # Until one of its suspects is found to be that, it is only what went wrong.
    variant: str
    day: str
    currency: str
    to_players: str
    to_platform: str
    remedies: str
    overcharged: int  # In points.
    undercharged: int
    is_unpriced: bool
    example: str  # Its place and its id.
    explanation: str  # As JSON: what was wrong in it, in a sentence or two.
    suspects: Sequence[Suspect] = ()


class Totals(NamedTuple):
    """What some wrong rulings come to."""

    rulings: int = 0
    to_players: Amounts = _NO_AMOUNTS
    to_platform: Amounts = _NO_AMOUNTS
    remedies: Amounts = _NO_AMOUNTS
    overcharged: int = 0
    undercharged: int = 0
    unpriced: int = 0  # Rulings with a wrong that has no sum.
    variants: Sequence[str] = ()
    first_day: str | None = None
    last_day: str | None = None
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
    CREATE TABLE wrongs ({", ".join(Wrong._fields[:-1])});
    CREATE TABLE suspects (wrong, cause, setting);
    CREATE TABLE refunds (origin, player, currency, kind, amount, points);
"""
_TOTALS = """
    SELECT totals.*, example, explanation AS "e [json]" FROM (
        SELECT {key}, min(rowid) AS first, count(*) AS rulings,
            sums_by(currency, to_players) AS "p [sums]",
            sums_by(currency, to_platform) AS "o [sums]",
            sums_by(currency, remedies) AS "r [sums]",
            sum(overcharged), sum(undercharged), sum(is_unpriced),
            json_group_array(DISTINCT variant) AS "v [json]",
            min(nullif(day, '')), max(nullif(day, ''))
        FROM wrongs GROUP BY 1
    ) AS totals JOIN wrongs ON wrongs.rowid = first ORDER BY rulings DESC, first
"""
# A house rule that fits only one ruling may fit it by chance. Of equals, a known bug comes first.
_LIKELIEST_SUSPECT = """
    SELECT cause, setting FROM suspects GROUP BY cause, setting
    HAVING count(*) > 1 OR setting = '' ORDER BY count(*) DESC, setting <> '', min(rowid) LIMIT 1
"""
_FIT_BY_IT = "SELECT wrong FROM suspects WHERE cause = :cause AND setting = :setting"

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
        self.refund_list: RefundList | None = None
        self._db.executescript(_TABLES)
        self._db.create_aggregate("sums_by", 2, cast(Any, _SumsBy))

    def close(self) -> None:
        self._db.close()

    def keep_a_refund_list(self, already_paid: Iterable[Path]) -> RefundList:
        self.refund_list = RefundList(self._db, already_paid)
        return self.refund_list

    def add(
        self, notes: Notes, wrongs: Sequence[Wrong] = (), refunds: Sequence[tuple[str, Refund]] = ()
    ) -> None:
        """Each refund comes with the place of its ruling."""
        for (kind, text), rulings in notes.items():
            self._insert("notes", str(kind), text, rulings)
        for wrong in wrongs:
            number = self._insert("wrongs", *wrong[:-1])
            for suspect in wrong.suspects:
                self._insert("suspects", number, *suspect)
        for origin, each in refunds:
            if each.amount != 0:
                figures = str(each.amount or 0), each.points or 0
                self._insert("refunds", origin, each.player, each.currency, each.kind, *figures)
            if self.refund_list:
                self.refund_list.add(storable(origin), each)

    def _insert(self, table: str, *row: object) -> int | None:
        cells = [storable(cell) if isinstance(cell, str) else cell for cell in row]
        insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})"
        return self._db.execute(insert, cells).lastrowid

    def withdraw(self, origin: str) -> None:
        """Forget the sums of the ruling at that place."""
        for table in ("wrongs", "refunds"):
            self._db.execute(f"DELETE FROM {table} WHERE origin = ?", [storable(origin)])
        if self.refund_list:
            self.refund_list.withdraw(storable(origin))

    def find_causes(self) -> dict[str, str]:
        """Give each wrong ruling the suspect that fits the most, and return the house rules."""
        house_rules = {}
        while found := self._db.execute(_LIKELIEST_SUSPECT).fetchone():
            suspect = Suspect(*found)
            for change in (
                f"UPDATE wrongs SET cause = :cause WHERE rowid IN ({_FIT_BY_IT})",
                f"DELETE FROM suspects WHERE wrong IN ({_FIT_BY_IT})",
            ):
                self._db.execute(change, suspect._asdict())
            if suspect.setting:
                house_rules[suspect.cause] = suspect.setting
        return house_rules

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

    def totals(self, by: Literal["cause", "day", "''"]) -> dict[str, Totals]:
        """Return what the wrong rulings come to in each group, the largest first."""
        rows = self._db.execute(_TOTALS.format(key=by))
        return {key: Totals(*figures) for key, _, *figures in rows}

    def most_affected(self, most: int) -> list[PlayerTotal]:
        def weight(total: PlayerTotal) -> tuple[Decimal, int, int]:
            return sum(total.sums.values(), Decimal()), abs(total.points_short), total.unpriced

        return nlargest(most, map(PlayerTotal._make, self._db.execute(_BY_PLAYER)), key=weight)

    def refunds_with_no_player(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM refunds WHERE player = ''").fetchone()[0])
