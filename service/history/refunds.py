"""The list that finance pays from: a row for each player, case and kind of sum, paid only once.

A `refund_id` is a digest of the case and the player, and then the number of the payment. The first
is 1, a later correction is 2, and a row with no sum has 0.
"""

import csv
import json
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal, InvalidOperation
from enum import StrEnum
from functools import cached_property, reduce
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TextIO

from service import cell_parsers
from service.history.items import DealRows, Entry, Item, place_of, storable
from service.history.repeats import digest
from service.history.result_lines import csv_line
from service.operations import AUDIT
from service.schemas.audits import AuditRequest
from solver.audit.audit import AuditResult, concerns, follows_from_others, points_short
from solver.audit.explanation import wrong_on_others
from solver.audit.findings import MONEY_FIELDS, Claim, Finding
from solver.audit.sums import explain_remedies
from solver.cards import Card
from solver.errors import Refusal, listed, quoted, within
from solver.messages import N_, Message, Paragraph, _
from solver.money import EXACT


class Kind(StrEnum):
    REFUND = "refund"
    CLAWBACK = "clawback"
    REMEDY = "remedy"
    UNPRICED = "unpriced"


class Refund(NamedTuple):
    """One row of the list."""

    player: str
    kind: Kind
    amount: Decimal | None
    points: int | None  # Where the kind does not say which way, negative is in the player's favour.
    id: object
    at: object
    reason: str
    currency: str
    # The bounds of an unpriced sum, as due to the player.
    at_least: Decimal | None = None
    at_most: Decimal | None = None
    brand: str = ""
    refund_id: str = ""  # It lacks the payment's number until it is listed.
    is_money_tested: bool = True  # False if only points were. This one is no column.

    @property
    def due(self) -> Decimal:
        """What the player gets by it. A clawback is negative."""
        amount = Decimal(0) if self.amount is None else self.amount
        return amount.copy_negate() if self.kind == Kind.CLAWBACK else amount

    def as_line(self) -> str:
        amount = None if self.amount is None else f"{self.amount:f}"
        cells = self._asdict() | {"kind": str(self.kind), "amount": amount}
        return csv_line(
            ("" if cells[name] is None else cells[name] for name in REFUND_COLUMNS), ","
        )


REFUND_COLUMNS = Refund._fields[:-1]


_WHAT_WAS_PLAYED = ("players", "hands", "moves", "events")


class RefundRows:
    """Makes the rows for one audited ruling."""

    def __init__(self, request: AuditRequest, audit: AuditResult, entry: Entry, item: Item) -> None:
        self._request, self._audit, self._entry, self._item = request, audit, entry, item

    def found(self) -> Iterator[Refund]:
        audit, currency = self._audit, self._audit.case.currency
        for debt in audit.sums.owed:
            kind = Kind.REFUND if debt.owed > 0 else Kind.CLAWBACK
            short = points_short(debt.player, audit) or 0
            have_one_sign = short * debt.owed > 0
            points = abs(short) if have_one_sign else None
            yield self._explained(debt.player, kind, debt.owed, points, debt.explain(currency))
        for remedy in audit.sums.remedies:
            wrong = [audit.breach.message] if audit.breach else []
            said = [*wrong, *explain_remedies([remedy], currency)]
            yield self._explained(remedy.player, Kind.REMEDY, remedy.amount, None, *said)
        for each in audit.sums.unpriced:
            least, most = (
                n if n is None else currency.amount(n) for n in (each.at_least, each.at_most)
            )
            why = each.explain_to_staff(currency)
            row = self._explained(each.player, Kind.UNPRICED, None, each.points, why)
            yield row._replace(at_least=least, at_most=most)

    def owed_nothing(self) -> Iterator[Refund]:
        """Yield a row of 0 for each player who is known to be owed nothing."""
        audit, request = self._audit, self._request
        if audit.missing or audit.finding is Finding.UNDECIDABLE or audit.sums.remedies:
            return
        named = {each.player for each in audit.sums.entries}
        priced = [claim.player for claim in audit.case.correct or () if claim.field in MONEY_FIELDS]
        if request.hand and request.point_value is not None and Claim("points") in audit.claims:
            priced = [None]
        elif request.game and request.ruling is None:
            return
        for player in priced:
            if player not in named and player not in audit.readings.unsure:
                row = self._row(player, Kind.REFUND, 0, None)
                # Many hands may share an id and a player, so only its refund_id names a hand.
                yield row._replace(id="") if request.hand else row

    def _explained(
        self, player: str | None, kind: Kind, units: int | None, points: int | None, *said: Message
    ) -> Refund:
        audit, entry = self._audit, self._entry
        wrongs = [each for each in audit.differences if concerns(each, player)]
        reasons = [each.explain(audit.case.currency) for each in wrongs]
        if kind in (Kind.REFUND, Kind.CLAWBACK) and follows_from_others(player, audit):
            reasons = [wrong_on_others(player, audit)]
        seat = entry.seats.get(player or entry.labels.get("player"))
        see = Message("See {place}.", place=place_of(seat or self._item))
        reason = Paragraph(*reasons, *said, *audit.case.warnings, *entry.warnings, see)
        return self._row(player, kind, units, points)._replace(reason=str(reason))

    def _row(self, player: str | None, kind: Kind, units: int | None, points: int | None) -> Refund:
        labels, claims = self._entry.labels, self._audit.claims
        is_money_tested = any(Claim(field, player) in claims for field in MONEY_FIELDS)
        player = player or labels.get("player", "")
        return Refund(
            player,
            kind,
            None if units is None else self._audit.case.currency.amount(abs(units)),
            points,
            labels.get("id", ""),
            labels.get("at", ""),
            "",
            labels.get("currency", ""),
            brand=labels.get("brand", ""),
            refund_id=_id_from(labels.get("brand", ""), player, *self._case_name),
            is_money_tested=is_money_tested or self._request.hand is not None,
        )

    def _cards_held(self) -> list[Card]:
        """With any discard or lay-off, which other rules might choose differently."""
        verdict = self._audit.case.hands[0].verdict
        hand = verdict.declared or verdict.best
        laid_off = [card for each in hand.lay_offs for card in each.cards]
        return sorted([*hand.cards, *laid_off, *([] if hand.discard is None else [hand.discard])])

    @cached_property
    def _case_name(self) -> tuple[object, ...]:
        """What names the case in any export, even one that has more of its facts."""
        request, labels = self._request, self._entry.labels
        given_id = labels.get("id", request.inner.id)
        name = cell_parsers.seconds_of(labels.get("at")) if given_id is None else str(given_id)
        if request.hand and not isinstance(self._item, DealRows):
            return name, self._cards_held()
        if given_id is None:
            played = AUDIT.schema.write(request)[request.subject]
            return name, [played.get(field) for field in _WHAT_WAS_PLAYED]
        return name, request.game is not None


def _id_from(*parts: object) -> str:
    return "r" + digest(*parts).hex()[:24]  # With a letter first, no spreadsheet sees a number.


_TABLES = """
    CREATE TABLE listed (origin, line);
    CREATE TABLE cases (name PRIMARY KEY, copies) WITHOUT ROWID;
    CREATE TABLE paid (
        name, number, id, player, day, kind, due, has_points, brand, UNIQUE (name, number)
    );
    CREATE INDEX paid_by_case ON paid (id, player);
    -- From lists that have no refund_id. `copy` tells equal rows of one list apart.
    CREATE TABLE paid_before_ids (
        id, player, day, kind, due, has_points, copy, UNIQUE (id, player, day, kind, due, copy)
    );
"""
_REFUND_ID = re.compile(r"(r[0-9a-f]{24})-([0-9]{1,6})").fullmatch
_COLUMNS_READ = ("player", "kind", "amount", "id", "at")


class _Payment(NamedTuple):
    kind: str
    due: str
    id: str
    day: str
    has_points: bool  # It came from wrong points, and not only from wrong money.


class RefundList:
    """The rows that are still to be paid, given the lists that have been."""

    def __init__(self, db: sqlite3.Connection, already_paid: Iterable[Path]) -> None:
        self._db, self.left_out, self.corrected = db, 0, 0
        self.still_due: dict[str, dict[str, Decimal]] = defaultdict(dict)  # By kind and currency.
        db.executescript(_TABLES)
        for path in already_paid:
            with path.open("rb") as data:
                encoding = json.detect_encoding(data.read(4))
            with within(str(path)), path.open(encoding=encoding, newline="") as file:
                self._read(file)

    def add(self, origin: str, refund: Refund) -> None:
        """List what is left of a sum. `origin` is the place of its ruling."""
        name = self._name_under_another_brand(refund) or refund.refund_id
        if refund.amount != 0 and (copies := self._count_as_seen(name, refund.kind)):
            name = _id_from(name, copies)  # Equal rulings with no id are each paid.
        earlier = self._earlier_payments(name, refund)
        if refund.kind is Kind.UNPRICED:
            row = None if 0 in earlier else refund._replace(refund_id=f"{name}-0")
        else:
            earlier.pop(0, None)
            row = self._rest_of(refund, name, earlier)
        self.left_out += row is None and bool(refund.amount)
        if row and row.amount:
            due = self.still_due[row.kind]
            due[row.currency] = EXACT.add(due.get(row.currency, Decimal(0)), row.amount)
        if row:
            self._db.execute("INSERT INTO listed VALUES (?, ?)", (origin, storable(row.as_line())))

    def withdraw(self, origin: str) -> None:
        self._db.execute("DELETE FROM listed WHERE origin = ?", [origin])

    def lines(self) -> Iterator[str]:
        yield csv_line(REFUND_COLUMNS, ",")
        yield from (line for (line,) in self._db.execute("SELECT line FROM listed ORDER BY rowid"))

    def _name_under_another_brand(self, refund: Refund) -> str | None:
        """One export of a case may have the column `brand`, and another lack it."""
        query = "SELECT DISTINCT name FROM paid WHERE id = ? AND player = ? AND (brand = '') <> ?"
        case = _bare(refund.id), _bare(refund.player), refund.brand == ""
        names = self._db.execute(query, case).fetchall() if refund.id != "" else []
        return names[0][0] if len(names) == 1 else None

    def _count_as_seen(self, name: str, kind: Kind) -> int:
        """Return how many rows like this one came before it."""
        case = f"{name} {kind is Kind.UNPRICED}"
        found = self._db.execute("SELECT copies FROM cases WHERE name = ?", [case]).fetchone()
        copies: int = found[0] if found else 0
        self._db.execute("INSERT OR REPLACE INTO cases VALUES (?, ?)", (case, copies + 1))
        return copies

    def _rest_of(self, refund: Refund, name: str, earlier: dict[int, _Payment]) -> Refund | None:
        if not earlier:
            return refund._replace(refund_id=f"{name}-1") if refund.amount else None
        if len(earlier) < max(earlier):
            detail = f"The list with {name}-{min(earlier)} corrects one that was not given."
            raise Refusal("required", f"{detail} Give every earlier list as --already-paid.")
        paid = reduce(EXACT.add, (Decimal(each.due) for each in earlier.values()))
        rest = EXACT.subtract(refund.due, paid)
        has_a_remedy = Kind.REMEDY in (refund.kind, *(each.kind for each in earlier.values()))
        if not rest or (rest < 0 and has_a_remedy):  # A remedy is never taken back.
            return None
        if not (refund.is_money_tested or earlier[1].has_points):
            return None  # This run knows less than the one that listed it.
        self.corrected += 1
        template = N_(
            "This corrects an earlier list, by which the player got {paid} in place of {due}."
        )
        why = _(template, paid=format(paid, "f"), due=format(refund.due, "f"))
        kind = Kind.REFUND if rest > 0 else Kind.CLAWBACK
        return refund._replace(
            kind=Kind.REMEDY if refund.kind is Kind.REMEDY else kind,
            amount=rest.copy_abs(),
            points=None,
            id=refund.id or earlier[1].id,
            reason=f"{why} {refund.reason}".strip(),
            refund_id=f"{name}-{len(earlier) + 1}",
        )

    def _earlier_payments(self, name: str, refund: Refund) -> dict[int, _Payment]:
        """Return each by its number."""
        query = "SELECT number, kind, due, id, day, has_points FROM paid WHERE name = ?"
        found = {number: _Payment(*rest) for number, *rest in self._db.execute(query, [name])}
        day = cell_parsers.day(str(refund.at))
        if refund.amount == 0:  # Nothing is taken back for another case that has the same id.
            found = {number: each for number, each in found.items() if _is_near(each.day, day)}
        number = 0 if refund.kind is Kind.UNPRICED else 1
        if number not in found and (payment := self._take_one_with_no_id(refund, day)):
            found[number] = payment
        return found

    def _take_one_with_no_id(self, refund: Refund, day: str) -> _Payment | None:
        """A row of such a list is known by its case and player, and failing those, by its sum."""
        query = """
            SELECT rowid, kind, due, id, day, has_points FROM paid_before_ids
            WHERE id = ? AND player = ?
        """
        rows = self._db.execute(query, (_bare(refund.id), _bare(refund.player)))
        found = {rowid: _Payment(*rest) for rowid, *rest in rows}
        alike = [
            rowid
            for rowid, each in found.items()
            if _is_near(each.day, day)
            and (each.kind == Kind.UNPRICED) == (refund.kind is Kind.UNPRICED)
        ]
        same = [rowid for rowid in alike if Decimal(found[rowid].due) == refund.due]
        for rowid in same or (alike if refund.id != "" and len(alike) == 1 else ()):
            self._db.execute("DELETE FROM paid_before_ids WHERE rowid = ?", [rowid])
            return found[rowid]
        return None

    def _read(self, file: TextIO) -> None:
        try:
            first = file.readline()
            delimiter = max(",;\t", key=first.count)
            rows = csv.DictReader(chain([first], file), delimiter=delimiter, strict=True)
            if not set(_COLUMNS_READ) <= set(rows.fieldnames or ()):
                detail = f"A refund list has the columns {listed(_COLUMNS_READ)}."
                raise Refusal("unknown_format", detail)
            copies = Counter[tuple[str, ...]]()
            for row in rows:
                with within(f"line {rows.line_num}"):
                    self._note_as_paid(row, copies)
        except (UnicodeError, csv.Error) as error:
            raise Refusal("broken_csv", f"This is not CSV in UTF-8 or UTF-16: {error}.") from None

    def _note_as_paid(self, row: dict[str, str], copies: Counter[tuple[str, ...]]) -> None:
        if None in row or None in row.values() or row["kind"] not in list(Kind):
            raise Refusal("broken_csv", "This is no row of a refund list.")
        try:
            amount = Decimal(cell_parsers.money(row["amount"] or "0", "."))
        except InvalidOperation:
            amount = Decimal("NaN")
        if not amount.is_finite() or amount < 0 or (row["kind"] == Kind.UNPRICED) != (amount == 0):
            raise Refusal("wrong_type", f"{quoted(row['amount'])} is no amount of a {row['kind']}.")
        due = f"{(amount.copy_negate() if row['kind'] == Kind.CLAWBACK else amount):f}"
        day, has_points = cell_parsers.day(row["at"]), bool(row.get("points"))
        cells = _bare(row["id"]), _bare(row["player"]), day, row["kind"], due
        if not row.get("refund_id"):
            copies[cells] += 1
            insert = "INSERT OR IGNORE INTO paid_before_ids VALUES (?, ?, ?, ?, ?, ?, ?)"
            self._db.execute(insert, (*cells, has_points, copies[cells]))
            return
        if not (parts := _REFUND_ID(row["refund_id"])):
            raise Refusal("unknown_value", f"{quoted(row['refund_id'])} is no refund_id.")
        key = parts[1], int(parts[2])
        insert = "INSERT OR IGNORE INTO paid VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        self._db.execute(insert, (*key, *cells, has_points, row.get("brand", "")))
        query = "SELECT due FROM paid WHERE name = ? AND number = ?"
        [kept] = self._db.execute(query, key).fetchone()
        if Decimal(kept) != Decimal(due):
            detail = f"Another list has another sum for {parts[0]}. Keep the one that was paid."
            raise Refusal("duplicate_id", detail)


def _bare(cell: object) -> str:
    """Return an id without the apostrophe that a list may have put before it."""
    return storable(str(cell).lstrip("'"))


def _is_near(day: str, other: str) -> bool:
    """Two exports may give one time in different zones."""
    first, second = cell_parsers.seconds_of(day), cell_parsers.seconds_of(other)
    return first is None or second is None or abs(first - second) <= 24 * 3600
