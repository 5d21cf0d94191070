"""A ruling is a set of claims. A finding is how they stand against the right answer."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from solver.audit.facts import Doubt
from solver.audit.sums import NO_SUMS, Sums, WhyUnpriced
from solver.core.facts import Fact
from solver.core.money import Currency
from solver.deal.ledger import Settlement
from solver.hand.verdict import Verdict

Value = Any  # A flag, points, money in minor units, or a winner, who may be None.
MONEY_FIELDS = ("amounts", "payouts")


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
    correct: Value

    @property
    def owed(self) -> int | None:
        """The minor units that the player is owed (negative: owes), or None if it is not money."""
        return int(self.correct) - int(self.ruled) if self.claim.field in MONEY_FIELDS else None


class Case(NamedTuple):
    """The right answer to a dispute, in the terms of a ruling."""

    correct: Claims | None  # None for a deal whose true end is not known.
    account: tuple[Fact, ...]  # How it was reached.
    sums: Callable[[Claims, Sequence[Difference]], Sums] = lambda _claims, _differences: NO_SUMS
    hands: tuple[JudgedHand, ...] = ()
    currency: Currency = Currency()
    breach: Breach | None = None
    deal: Settlement | None = None
    # About a charge, should it be overturned. By its player and, in a match, its event.
    doubts: Mapping[tuple[str | None, int | None], Doubt] = {}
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
        ]
    )
    if found:
        return Finding.OVERTURNED, found
    # Moves after a deal's end cannot change it.
    is_tested = (case.deal or not case.breach) and ruling.keys() <= correct.keys()
    return Finding.UPHELD if is_tested else Finding.UNDECIDABLE, ()
