"""The money in an audit: what is owed for certain, what has no price, and what would remedy."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from solver.deal.endings import Unknown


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
