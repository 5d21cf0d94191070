"""The facts that show how a match's prize, shares and chips come about."""

from dataclasses import dataclass
from decimal import Decimal

from solver.facts import Fact, PlayerFact


@dataclass(frozen=True)
class FeesPaid(Fact):
    """The entry fees, rejoins included."""

    entries: int
    fee: Decimal
    fees: Decimal


@dataclass(frozen=True)
class FeesRaked(Fact):
    """What the rake leaves of some fees: the prize, or in a match called off, a sum to share."""

    fees: Decimal
    percent: Decimal
    rake: Decimal
    left: Decimal
    is_the_prize: bool


@dataclass(frozen=True)
class DropsCounted(Fact):
    """What a drop left is, and what a split pays for each beyond the fewest."""

    limit: int
    first_drop: int
    value: Decimal
    is_net_of_rake: bool
    total: Decimal


@dataclass(frozen=True)
class SharedEqually(Fact):
    """A sum is shared equally, or would be if the players agreed to split."""

    amount: Decimal
    among: int
    is_an_offer: bool


@dataclass(frozen=True)
class ShareWithDrops(PlayerFact):
    """A player's part of a split: so much for extra drops, and a share of the rest."""

    drops: int
    for_drops: Decimal
    share: Decimal
    amount: Decimal


@dataclass(frozen=True)
class FeesBack(PlayerFact):
    """What a player gets from a match that is called off."""

    entries: int
    fee: Decimal
    share: Decimal | None  # Of the other fees, where the rules share them.
    amount: Decimal


@dataclass(frozen=True)
class StartingChips(Fact):
    """Each player of Deals starts with the most that every deal could cost."""

    deals: int
    each_deal: int


Working = (
    FeesPaid | FeesRaked | DropsCounted | SharedEqually | ShareWithDrops | FeesBack | StartingChips
)
