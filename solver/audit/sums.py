"""The money in an audit: what is owed for certain, what has no price, and what would remedy."""

from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from solver.deal import Seat, Unknown, amounts_for
from solver.money import Stakes
from solver.rules import Rules


class Debt(NamedTuple):
    """A sum that follows for certain from the rules and the ruling."""

    player: str | None
    ruled: int  # In minor units: won, or if negative, lost.
    correct: int
    has_figures: bool = True  # False if only the difference of those two is known.

    @property
    def owed(self) -> int:
        """The minor units owed to the player, or if negative, to the platform."""
        return self.correct - self.ruled


class WhyUnpriced(StrEnum):
    """Why a mistake cannot be given a sum of money."""

    NO_POINT_VALUE = "no_point_value"
    NO_ENTRY_FEE = "no_entry_fee"
    POINTS_HAVE_NO_PRICE = "points_have_no_price"
    SCORE_ONLY = "score_only"
    NEEDS_WHOLE_DEAL = "needs_whole_deal"
    WINNINGS_UNKNOWN = "winnings_unknown"
    HAD_TURN_NOT_STATED = "had_turn_not_stated"
    SUBMITTED_NOT_STATED = "submitted_not_stated"
    ROLE_NOT_STATED = "role_not_stated"
    DROP_NOT_STATED = "drop_not_stated"
    GROUPS_NOT_STATED = "groups_not_stated"
    HAND_NOT_STATED = "hand_not_stated"
    RAKE_NOT_STATED = "rake_not_stated"
    STOCK_SIZE_NOT_STATED = "stock_size_not_stated"
    SEAT_COUNT_NOT_STATED = "seat_count_not_stated"
    WINNER_NOT_STATED = "winner_not_stated"
    CHARGE_NOT_STATED = "charge_not_stated"
    AMOUNT_NOT_STATED = "amount_not_stated"
    PAYOUT_NOT_STATED = "payout_not_stated"
    WINNER_ALSO_LOST = "winner_also_lost"
    UNFINISHED = "unfinished"
    REJOINED_LATER = "rejoined_later"


WHY_UNKNOWN = {
    Unknown.GROUPS: WhyUnpriced.GROUPS_NOT_STATED,
    Unknown.HAND: WhyUnpriced.HAND_NOT_STATED,
    Unknown.FIRST_TURN: WhyUnpriced.DROP_NOT_STATED,
    Unknown.HAD_TURN: WhyUnpriced.HAD_TURN_NOT_STATED,
    Unknown.SUBMITTED: WhyUnpriced.SUBMITTED_NOT_STATED,
    Unknown.ROLE: WhyUnpriced.ROLE_NOT_STATED,
    Unknown.RAKE_PERCENT: WhyUnpriced.RAKE_NOT_STATED,
    Unknown.POINT_VALUE: WhyUnpriced.NO_POINT_VALUE,
    Unknown.GAME_ID: WhyUnpriced.POINTS_HAVE_NO_PRICE,
    Unknown.STOCK_SIZE: WhyUnpriced.STOCK_SIZE_NOT_STATED,
    Unknown.SEAT_COUNT: WhyUnpriced.SEAT_COUNT_NOT_STATED,
}


class Unpriced(NamedTuple):
    """A wrong that was found, and whose sum is not known."""

    player: str | None
    why: WhyUnpriced
    points: int | None = None  # If known: how many the player is short, or if negative, over.
    # If known: the bounds of what the player is due, in minor units. A debt is negative.
    at_least: int | None = None
    at_most: int | None = None


class Remedy(NamedTuple):
    """What would make a player whole, where the true end of the play cannot be known."""

    player: str
    comes_back: int  # In a deal, the loss. In a game, what calling it off would have paid.
    later_fees: int = 0
    payout: int | None = None  # Only in a game.

    @property
    def amount(self) -> int:
        """The suggested refund: what comes back, plus later fees, less any payout made."""
        return self.comes_back + self.later_fees - (self.payout or 0)


class Sums(NamedTuple):
    """The money side of an audit: debts, mistakes with no price, and remedies."""

    owed: tuple[Debt, ...] = ()
    unpriced: tuple[Unpriced, ...] = ()
    remedies: tuple[Remedy, ...] = ()

    @classmethod
    def of(cls, *found: Debt | Unpriced | Remedy | None) -> "Sums":
        """Sort the entries by kind, leaving out debts of 0 and remedies of 0 or less."""
        return cls(
            tuple(each for each in found if isinstance(each, Debt) and each.owed),
            tuple(each for each in found if isinstance(each, Unpriced)),
            tuple(each for each in found if isinstance(each, Remedy) and each.amount > 0),
        )

    @property
    def entries(self) -> tuple[Debt | Unpriced | Remedy, ...]:
        """The debts, the unpriced mistakes and the remedies, in that order."""
        return (*self.owed, *self.unpriced, *self.remedies)

    def for_player(self, player: str | None) -> "Sums":
        """Return only the entries that are about this player."""
        return Sums.of(*(each for each in self.entries if each.player == player))

    def without(self, players: Collection[str]) -> "Sums":
        """Return the entries that are about none of these players."""
        return Sums.of(*(each for each in self.entries if each.player not in players))


NO_SUMS = Sums()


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
