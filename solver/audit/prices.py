"""What a point of one deal was worth to each player."""

from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from solver.audit.sums import WhyUnpriced
from solver.core.money import Stakes
from solver.deal.ledger import amounts_for
from solver.deal.seats import Seat
from solver.rules import Rules


class PointValues(NamedTuple):
    """What a point of one deal was worth to each player, for turning points into money."""

    stakes: Stakes
    rules: Rules
    by_player: Mapping[str, Decimal]  # A player whose value is not known is missing.

    @classmethod
    def at(
        cls,
        seats: Sequence[Seat],
        stakes: Stakes,
        rules: Rules,
        unknown: Collection[str | None] = (),
    ) -> "PointValues":
        """Give each seat its point value, or else the deal's. The `unknown` players get none."""
        values = {
            seat.id: stakes.point_value if seat.point_value is None else seat.point_value
            for seat in seats
            if seat.id not in unknown
        }
        return cls(stakes, rules, {name: each for name, each in values.items() if each is not None})

    @property
    def why_missing(self) -> WhyUnpriced:
        """The reason to report when some points cannot be turned into money."""
        if self.rules.why_no_point_value:
            return WhyUnpriced.POINTS_HAVE_NO_PRICE
        if self.stakes.point_value is None:
            return WhyUnpriced.NO_POINT_VALUE
        return WhyUnpriced.AMOUNT_NOT_STATED

    def loss(self, player: str, points: int) -> int | None:
        """Return what losing the points cost the player, or None if their value is not known."""
        value = self.by_player.get(player)
        return None if value is None else self.stakes.currency.price(points, value)

    def amounts(self, nets: Mapping[str, int]) -> dict[str, int]:
        """Return each player's amount for these nets, or `{}` if a loser's value is not known."""
        if not self.by_player or any(n < 0 and p not in self.by_player for p, n in nets.items()):
            return {}
        return amounts_for(nets, self.stakes, self.by_player, self.rules)[0]

    def gain(self, winner: str, points: int, others: Collection[str]) -> int | None:
        """Return the winner's money for these points, or None if unknown or it matters who paid."""
        values = {self.by_player.get(player) for player in others}
        if len(values) > 1 or (value := values.pop()) is None:
            return None
        is_rounded = (Fraction(value) * 10**self.stakes.currency_decimals).denominator != 1
        if is_rounded and len(others) > 1:
            return None
        return self.amounts({winner: points, min(others): -points})[winner]
