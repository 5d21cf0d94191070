"""What happens only in gin: its charges, its deadwood, and its illegal moves."""

from dataclasses import dataclass

from solver.cards import Card
from solver.deal import Charge
from solver.facts import Fact, PlainFact, PlayerFact
from solver.hand import Arrangement, Verdict
from solver.reasons import Reason


class GinCharge(Charge):
    """The rules that can set a player's points."""

    KNOCK = "knock", True
    GIN = "gin", True
    BIG_GIN = "big_gin", True
    UNDERCUT = "undercut"
    LOST_TO_KNOCK = "lost_to_knock"
    LOST_TO_GIN = "lost_to_gin"
    WAS_UNDERCUT = "was_undercut", True
    TIED = "tied"
    WALL = "wall"
    FORFEIT = "forfeit"
    DEADWOOD = "deadwood"
    KNOCK_TOO_HIGH = "knock_above_limit", True


class GinMoveFault(PlainFact):
    """The faults in a move that have no figures."""

    NOTHING_TO_PASS = "nothing_to_pass"
    STOCK_BEFORE_THE_UPCARD = "wrong_pile"
    STOCK_AT_THE_WALL = "wrong_pile"
    UPCARD_AFTER_PASSING = "wrong_pile"
    DRAW_WITH_ONE_MORE = "already_drawn"
    MISS_WITH_ONE_MORE = "missing_discard"
    DISCARD_AT_THE_WALL = "must_knock"
    KNOCK_WITHOUT_DISCARD = "missing_discard"
    SUBMITTED_BEFORE_A_KNOCK = "no_valid_show"
    LAY_OFF_AFTER_GIN = "lay_off_after_gin"


@dataclass(frozen=True)
class DeadwoodTooHigh(Fact):
    """A hand has more deadwood than a knock allows."""

    code = "knock_above_limit"
    deadwood: int
    limit: int

    def __str__(self) -> str:
        return f"The deadwood is {self.deadwood}, and a knock allows {self.limit} at most."


@dataclass(frozen=True)
class DeadwoodCounted(PlayerFact):
    """A hand's deadwood was counted, card by card."""

    hand: Verdict

    @property
    def scored(self) -> Arrangement:
        """The arrangement that the deadwood comes from."""
        return self.hand.declared or self.hand.best

    @property
    def counted(self) -> list[Card]:
        """The cards that are in no meld, and were not laid off."""
        in_groups = [card for group in self.scored.groups if group.reason for card in group.cards]
        return [*in_groups, *self.scored.deadwood]


@dataclass(frozen=True)
class MayKnock(Fact):
    """Whether a hand is within the knock limit."""

    may: bool
    limit: int


@dataclass(frozen=True)
class KnockTooHigh(PlayerFact):
    """A player knocked with too much deadwood."""

    code = "knock_above_limit"
    why: Reason


@dataclass(frozen=True)
class LaidOffOnNoMeld(Fact):
    """Cards were laid off on a group of the knocker's that is no meld."""

    code = "invalid_lay_off"
    meld: int


@dataclass(frozen=True)
class GinLoss(PlayerFact):
    """A loser pays for deadwood, with any bonus, and twice over under a spade upcard."""

    basis: GinCharge
    deadwood: int
    less: int  # The winner's deadwood.
    bonus: int
    is_doubled: bool
    points: int


@dataclass(frozen=True)
class GinWin(PlayerFact):
    """A winner collects what the loser pays."""

    basis: Charge
    loss: GinLoss


@dataclass(frozen=True)
class WithBonuses(PlayerFact):
    """A player's hand points and bonuses at the end of a match. A shutout may double them."""

    points: int
    game_bonus: int
    hands_won: int
    box_bonus: int
    doubles_points: bool
    doubles_bonus: bool
    doubles_boxes: bool

    @property
    def final(self) -> int:
        """The score with its bonuses."""
        return (
            self.points * (1 + self.doubles_points)
            + self.game_bonus * (1 + self.doubles_bonus)
            + self.hands_won * self.box_bonus * (1 + self.doubles_boxes)
        )


@dataclass(frozen=True)
class ImpossibleGinPoints(PlayerFact):
    """A scored hand charges more than any hand can cost, or is charged though nobody won it."""

    code = "impossible_points"
    points: int
    most: int | None  # None if nobody won.


GinFact = (
    DeadwoodTooHigh | MayKnock | KnockTooHigh | LaidOffOnNoMeld | GinLoss | ImpossibleGinPoints
)
