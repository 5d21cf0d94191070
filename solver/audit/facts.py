"""The facts in which an audit tells how the right answer is reached, and what to beware of."""

from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal

from solver.deal import Charge
from solver.facts import Fact, PlainFact, PlayerFact
from solver.matches.events import Position


class PlainAuditFact(PlainFact):
    """The facts that have no figures."""

    NEEDS_BOTH_HANDS = "needs_both_hands"
    SHOULD_HAVE_GONE_ON = "should_have_gone_on"
    RECORD_UNFINISHED = "record_unfinished"
    FAILS_ITS_SEEDS = "fails_its_seeds"
    WRONG_RULING = "wrong_ruling"


class Fairness(PlainFact):
    """What the seeds of a deal show about its cards, or fail to."""

    FROM_SEEDS = "from_seeds"
    HANDS_WORKED_OUT = "hands_worked_out"
    NOT_FROM_SEEDS = "not_from_seeds"
    CHECKED_IN_PART = "checked_in_part"
    MAY_BE_MISDEALT = "may_be_misdealt"
    COMMITTED = "committed"
    NOT_COMMITTED = "not_committed"
    NO_CLIENT_SEED = "no_client_seed"
    STARTER_CHOSEN = "starter_chosen"
    MAY_BE_KNOWN = "may_be_known"


# A hand or a deal


@dataclass(frozen=True)
class NetPoints(PlayerFact):
    """What a player gains in all, or if negative, loses."""

    net: int


@dataclass(frozen=True)
class PointValue(Fact):
    """What a point was worth, and the rake on what the losers paid."""

    value: Decimal
    rake: Decimal
    winner_takes_all: bool
    at_the_table: tuple[str, ...]

    @property
    def players(self) -> Collection[str]:
        return self.at_the_table  # The rake tells a loser what the others paid.


@dataclass(frozen=True)
class SeatPointValue(PlayerFact):
    """A player paid at another point value than the deal's."""

    value: Decimal


@dataclass(frozen=True)
class NetAddedUp(Fact):
    """How one player's net points come about, where payments go both ways."""

    terms: tuple[tuple[Charge | None, int], ...]  # None is the deal's own charges.
    net: int


@dataclass(frozen=True)
class LossPriced(Fact):
    """What some points cost."""

    points: int
    value: Decimal
    amount: Decimal


@dataclass(frozen=True)
class Lost(PlayerFact):
    """What a player's net loss in a deal costs."""

    points: int
    value: Decimal
    amount: Decimal


@dataclass(frozen=True)
class LossesRaked(Fact):
    """What the losers of a deal pay in all, and what the rake leaves of it."""

    value: Decimal | None  # Of a point, unless the losers paid at different values.
    paid: Decimal
    percent: Decimal
    rake: Decimal
    left: Decimal
    at_the_table: tuple[str, ...]

    @property
    def players(self) -> Collection[str]:
        return self.at_the_table


@dataclass(frozen=True)
class Gained(PlayerFact):
    """A player's net gain in a deal, of all the points gained, and the money that it brings."""

    points: int
    of_all: int
    amount: Decimal


# A record. Moves and events are counted from 0.


@dataclass(frozen=True)
class IllegalMove(Fact):
    """A move of a record is the first that is illegal."""

    move: int


@dataclass(frozen=True)
class EndedBefore(Fact):
    """The deal was over before this move, which is illegal."""

    move: int


@dataclass(frozen=True)
class WrongShowAt(PlayerFact):
    """A move of a record is a wrong show."""

    move: int


@dataclass(frozen=True)
class Offence(Fact):
    """What is wrong with a move or an event, and who may be told."""

    fault: Fact
    concerns: Collection[str]

    @property
    def players(self) -> Collection[str]:
        return self.concerns


# A match


@dataclass(frozen=True)
class DealOfMatch(Fact):
    """An event is a deal, whose points come about by this account."""

    event: int
    account: tuple[Fact, ...]


@dataclass(frozen=True)
class MisruledDeal(DealOfMatch):
    """An event is a deal that the platform ruled wrongly. One that came scored has no account."""


@dataclass(frozen=True)
class MisruledForAnother(Fact):
    """An event is a deal that was ruled wrongly, though not for the player who reads this."""

    event: int


@dataclass(frozen=True)
class IllegalEvent(Fact):
    """An event is the first that is against the rules."""

    event: int
    after_misruled_deal: bool


@dataclass(frozen=True)
class PlayedPastTheEnd(Fact):
    """An event is a deal whose record has an illegal move after its end."""

    event: int


@dataclass(frozen=True)
class FromAnotherShoe(Fact):
    """The seeds give a record's cards, but only from another shoe than the rules have."""

    decks: int
    jokers_per_deck: int


@dataclass(frozen=True)
class SeedsFailAt(Fact):
    """An event is the deal that fails the check of its seeds."""

    event: int


@dataclass(frozen=True)
class ShufflesNotChecked(Fact):
    """Some of a match's deals came with no seeds, or after it had gone wrong."""

    deals: int


@dataclass(frozen=True)
class WrongPosition(PlayerFact):
    """The platform's score for a player is not the right one."""

    right: Position
    ruled: Position


@dataclass(frozen=True)
class WronglyInOrOut(PlayerFact):
    """The platform's scores put a player out, or kept one in, against the right scores."""

    event: int
    right: Position
    ruled: Position
    should_be_in: bool
    on_own_score: bool  # As in Pool. Elsewhere the others' scores decide it too.


@dataclass(frozen=True)
class LeftOutOfDeal(PlayerFact):
    """A player who was still in the match was not dealt in."""

    event: int
    position: Position
    limit: int | None


@dataclass(frozen=True)
class PaidToRejoin(PlayerFact):
    """A player paid to rejoin after play had gone wrong."""

    amount: Decimal


@dataclass(frozen=True)
class MatchUnfinished(Fact):
    """The match is not over, so nothing is due."""

    deals: int


@dataclass(frozen=True)
class MatchCalledOff(Fact):
    """The match was called off."""

    deals: int
    is_refunded: bool  # Every fee goes back. Otherwise those still in share them.


@dataclass(frozen=True)
class MatchFinished(Fact):
    """The match ended by the rules."""

    deals: int


@dataclass(frozen=True)
class MatchResult(PlayerFact):
    """Where a player ends and what is due, as far as each applies."""

    position: Position | None
    due: Decimal | None


@dataclass(frozen=True)
class StandsOn(PlayerFact):
    """Where a player stands by the rules."""

    position: Position


DealFact = NetPoints | PointValue | SeatPointValue | NetAddedUp | LossPriced
DealMoneyFact = Lost | LossesRaked | Gained
AboutMoney = NetPoints | PointValue | DealMoneyFact | MatchResult
RecordFact = IllegalMove | EndedBefore | WrongShowAt | Offence | PlayedPastTheEnd
ShuffleFact = FromAnotherShoe | SeedsFailAt | ShufflesNotChecked
WrongInAMatch = (
    MisruledForAnother
    | IllegalEvent
    | WrongPosition
    | WronglyInOrOut
    | LeftOutOfDeal
    | PaidToRejoin
)
MatchFact = MatchUnfinished | MatchCalledOff | MatchFinished | MatchResult | StandsOn
