"""The list that finance pays from: a row for each player, case and kind of sum."""

from collections.abc import Iterator
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from service.history.items import Entry, Item, place_of
from service.history.result_lines import csv_line
from solver.audit.audit import AuditResult, concerns, follows_from_others, points_short
from solver.audit.explanation import wrong_on_others
from solver.audit.sums import explain_remedies
from solver.messages import Message, Paragraph


class Kind(StrEnum):
    REFUND = "refund"
    CLAWBACK = "clawback"
    REMEDY = "remedy"
    UNPRICED = "unpriced"


class Refund(NamedTuple):
    """One row. Its fields are the columns."""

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

    def as_line(self) -> str:
        amount = "" if self.amount is None else f"{self.amount:f}"
        points = "" if self.points is None else self.points
        cells = [self.player, str(self.kind), amount, points, self.id, self.at, self.reason]
        bounds = ["" if each is None else each for each in (self.at_least, self.at_most)]
        return csv_line([*cells, self.currency, *bounds], ",")


def refunds_in(audit: AuditResult, entry: Entry, item: Item) -> Iterator[Refund]:
    currency, labels = audit.case.currency, entry.labels
    cautions = [*audit.case.warnings, *entry.warnings]

    def row(
        player: str | None, kind: Kind, units: int | None, points: int | None, *said: Message
    ) -> Refund:
        seat = entry.seats.get(player or labels.get("player"))
        reasons = [each.explain(currency) for each in audit.differences if concerns(each, player)]
        if kind in (Kind.REFUND, Kind.CLAWBACK) and follows_from_others(player, audit):
            reasons = [wrong_on_others(player, audit)]
        return Refund(
            player or labels.get("player", ""),
            kind,
            None if units is None else currency.amount(abs(units)),
            points,
            labels.get("id", ""),
            (seat.filled_in() if seat else {}).get("at", labels.get("at", "")),
            str(
                Paragraph(
                    *reasons,
                    *said,
                    *cautions,
                    Message("See {place}.", place=place_of(seat or item)),
                )
            ),
            labels.get("currency", ""),
        )

    for debt in audit.sums.owed:
        kind = Kind.REFUND if debt.owed > 0 else Kind.CLAWBACK
        short = points_short(debt.player, audit) or 0
        have_one_sign = short * debt.owed > 0
        points = abs(short) if have_one_sign else None
        yield row(debt.player, kind, debt.owed, points, debt.explain(currency))
    for remedy in audit.sums.remedies:
        wrong = [audit.breach.message] if audit.breach else []
        said = [*wrong, *explain_remedies([remedy], currency)]
        yield row(remedy.player, Kind.REMEDY, remedy.amount, None, *said)
    for each in audit.sums.unpriced:
        least, most = (
            n if n is None else currency.amount(n) for n in (each.at_least, each.at_most)
        )
        found = row(each.player, Kind.UNPRICED, None, each.points, each.explain_to_staff(currency))
        yield found._replace(at_least=least, at_most=most)
