"""A ruling is a set of claims. A finding is how they stand against the right answer."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from solver.audit.sums import NO_SUMS, Sums, WhyUnpriced
from solver.core.facts import Fact
from solver.core.money import Currency
from solver.deal.ledger import Settlement
from solver.formats.events import MatchState
from solver.hand.verdict import Verdict
from solver.play.record import Replay

Value = Any  # A flag, points, money in minor units, or a winner, who may be None.
MONEY_FIELDS = ("amounts", "payouts")
Judged = Verdict | Settlement | MatchState | Replay | None  # None for a deal that nobody has won.


class Between(NamedTuple):
    """A figure that is known only by its bounds. A bound of None is not known."""

    at_least: int | None
    at_most: int | None

    @classmethod
    def around(cls, figures: Iterable["int | Between"]) -> "Between":
        """Return the narrowest bounds that hold all these figures."""
        bounds = [each if isinstance(each, Between) else (each, each) for each in figures]
        lows, highs = zip(*bounds, strict=True)
        return cls(None if None in lows else min(lows), None if None in highs else max(highs))

    def __contains__(self, figure: Value) -> bool:
        is_low = self.at_least is not None and figure < self.at_least
        return not is_low and (self.at_most is None or figure <= self.at_most)


ANYTHING = Between(None, None)


class Claim(NamedTuple):
    """One thing that a ruling can state, such as `("points", "b")`."""

    field: str
    player: str | None = None
    event: int | None = None  # In a match, the deal that it is about.


Claims = Mapping[Claim, Value]


class JudgedHand(NamedTuple):
    """A hand's verdict, whose hand it is, and whether that player put it forward to win."""

    player: str | None
    declared_it: bool
    verdict: Verdict


class Breach(NamedTuple):
    """The first event of a match, or move of a record, that is wrong."""

    place: int
    fact: Fact
    move: int | None = None  # In a match, if the event is a record with an illegal move.


class Finding(StrEnum):
    """Whether a ruling is right, is wrong, or cannot be tested from what was sent."""

    UPHELD = "upheld"
    OVERTURNED = "overturned"
    UNDECIDABLE = "undecidable"


class Difference(NamedTuple):
    """A claim that the platform got wrong, with its value as ruled and the correct one."""

    claim: Claim
    ruled: Value
    correct: Value  # Or a Between.

    @property
    def owed(self) -> int | None:
        """The minor units that the player is owed (negative: owes), if it is a known sum."""
        is_a_sum = self.claim.field in MONEY_FIELDS and self.is_known
        return int(self.correct) - int(self.ruled) if is_a_sum else None

    @property
    def is_known(self) -> bool:
        """Whether the correct value is known."""
        return not isinstance(self.correct, Between)


class Case(NamedTuple):
    """The right answer to a dispute under one reading, in the terms of a ruling."""

    correct: Claims | None  # None for a deal whose true end is not known.
    account: tuple[Fact, ...]  # How it was reached.
    sums: Callable[[Claims, Sequence[Difference]], Sums] = lambda _claims, _differences: NO_SUMS
    judged: Judged = None
    hands: tuple[JudgedHand, ...] = ()
    currency: Currency = Currency()
    breach: Breach | None = None
    deal: Settlement | None = None
    unsure: Collection[str] = ()  # Players whose money even this reading does not fix.
    to_send: tuple[WhyUnpriced, ...] = ()  # What would let a hand's charge be tested.
    warnings: tuple[Fact, ...] = ()
    misruled: Mapping[int, Settlement | None] = {}  # A match's, by event. None if it came scored.
    overrun: Breach | None = None  # In a match: the first record that goes on past its end.
    fairness: tuple[Fact, ...] = ()  # What any seeds show.


def find(ruling: Claims, case: Case) -> tuple[Finding, tuple[Difference, ...]]:
    """Return the finding and the differences. Only what the ruling states is tested."""
    if (correct := case.correct) is None:
        return Finding.UNDECIDABLE, ()
    found = tuple(
        [
            Difference(claim, ruled, correct[claim])
            for claim, ruled in ruling.items()
            if claim in correct and ruled != correct[claim]
            if not (isinstance(correct[claim], Between) and ruled in correct[claim])
        ]
    )
    if found:
        return Finding.OVERTURNED, found
    # Moves after a deal's end cannot change it.
    is_tested = (case.deal or not case.breach) and ruling.keys() <= correct.keys()
    return Finding.UPHELD if is_tested else Finding.UNDECIDABLE, ()
