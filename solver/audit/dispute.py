"""A dispute as it is put to the referee: one subject, and what the platform ruled on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from solver.core.input_fields import PlayerId, optional
from solver.core.money import Amount, Currency, Decimals, Payout, Stake
from solver.deal.seats import Deal, Loser
from solver.formats.events import Match
from solver.hand.verdict import Hand
from solver.play.record import Record

PointsRuled = Annotated[int | Mapping[str, int], "PointsRuled"]
Net = Annotated[int, range(-1_000_000, 1_000_001)]


@dataclass(frozen=True, kw_only=True)
class Ruling:
    """What the platform decided.

    That is `valid` or `points` for a hand; `winner`, `points`, `net` or `amounts` for a deal or a
    record; `payouts` for a game. Only what it states is tested, except that a player missing from
    `payouts` was paid nothing.
    """

    valid: bool | None = None
    winner: PlayerId | None = None
    points: PointsRuled | None = optional(
        "What was charged, the minimum included. By player, except for a hand."
    )
    net: Mapping[PlayerId, Net] | None = optional("Points gained in all, or if negative, lost.")
    amounts: Mapping[PlayerId, Amount] | None = None
    payouts: Mapping[PlayerId, Payout] | None = None


@dataclass(frozen=True, kw_only=True)
class Dispute:
    hand: Hand | None = None
    deal: Deal | None = None
    game: Match | None = None
    replay: Record | None = None
    role: Literal["declarer", "loser"] = optional("With `hand`. By default `declarer`.", "declarer")
    had_turn: bool | None = optional("With a loser's `hand`. It counts under `deal_show`.")
    submitted: bool | None = optional("With a loser's `hand`. It counts under `unsubmitted_hand`.")
    point_value: Stake | None = optional("With `hand`. Prices a difference in points.")
    currency_decimals: Decimals = 2
    player: PlayerId | None = optional("The HTML report is then for this player alone.")
    ruling: Ruling | None = optional("Required, unless a game's deals have their own `ruled`.")

    @property
    def currency(self) -> Currency:
        return Currency(self.currency_decimals)

    @property
    def loser(self) -> Loser | None:
        """For a losing hand. What is not said is taken as it is on a seat."""
        if self.role != "loser":
            return None
        return Loser(self.had_turn is not False, self.submitted is not False)
