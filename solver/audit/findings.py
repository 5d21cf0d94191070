"""A ruling is a set of claims. A finding is how they stand against the right answer."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from solver.core.money import Currency
from solver.hand.verdict import Verdict

Value = Any  # A flag, points, money in minor units, or a winner, who may be None.
MONEY_FIELDS = ("amounts", "payouts")


class Claim(NamedTuple):
    """One thing that a ruling can state, such as `("points", "b")`."""

    field: str
    player: str | None = None


Claims = Mapping[Claim, Value]


class JudgedHand(NamedTuple):
    player: str | None
    declared_it: bool
    verdict: Verdict


class Case(NamedTuple):
    """The right answer to a dispute, in the terms of a ruling."""

    correct: Claims | None  # None where the record is illegal or unfinished.
    account: tuple[str, ...]  # Sentences that say how it was reached.
    hands: tuple[JudgedHand, ...] = ()
    currency: Currency = Currency()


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


def differences(ruling: Claims, correct: Claims) -> tuple[Difference, ...]:
    """Only what the ruling states is tested, except that a player with no payout was paid 0."""
    unpaid = {claim: 0 for claim in correct if claim.field == "payouts"}
    return tuple(
        Difference(claim, ruled, correct[claim])
        for claim, ruled in {**unpaid, **ruling}.items()
        if ruled != correct[claim]
    )


def find(ruling: Claims, case: Case) -> tuple[Finding, tuple[Difference, ...]]:
    if case.correct is None:
        return Finding.UNDECIDABLE, ()
    found = differences(ruling, case.correct)
    return Finding.OVERTURNED if found else Finding.UPHELD, found
