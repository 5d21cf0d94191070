"""A ruling is a set of claims. A finding is how they stand against the right answer."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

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
    player: str | None
    declared_it: bool
    verdict: Verdict


class Breach(NamedTuple):
    """The first event of a match that is wrong."""

    event: int
    code: str
    detail: str


class Case(NamedTuple):
    """The right answer to a dispute, in the terms of a ruling."""

    correct: Claims | None  # None where the record is illegal or unfinished.
    account: tuple[str, ...]  # Sentences that say how it was reached.
    hands: tuple[JudgedHand, ...] = ()
    currency: Currency = Currency()
    breach: Breach | None = None
    deal: Settlement | None = None
    followed: tuple[
        tuple[str, str], ...
    ] = ()  # In a match: a player, and what came of it for them.


class Finding(StrEnum):
    UPHELD = "upheld"
    OVERTURNED = "overturned"
    UNDECIDABLE = "undecidable"


class Difference(NamedTuple):
    claim: Claim
    ruled: Value
    correct: Value

    @property
    def owed(self) -> int | None:
        """For money: what the player is owed, or if negative, owes."""
        return int(self.correct) - int(self.ruled) if self.claim.field in MONEY_FIELDS else None


def find(ruling: Claims, case: Case) -> tuple[Finding, tuple[Difference, ...]]:
    """Only what the ruling states is tested."""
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
    is_tested = not case.breach and ruling.keys() <= correct.keys()
    return Finding.UPHELD if is_tested else Finding.UNDECIDABLE, ()
