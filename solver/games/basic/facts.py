"""What happens only in basic rummy: its charges, and its illegal moves."""

from dataclasses import dataclass

from solver.core.cards import Cards, in_a_row
from solver.core.facts import Fact
from solver.deal.ledger import Charge
from solver.hand.reasons import Reason


class BasicCharge(Charge):
    """The rules that can set a player's points."""

    WENT_OUT = "went_out"
    CARDS_LEFT = "cards_left"


@dataclass(frozen=True)
class LeftHolding(Fact):
    """A loser still holds these cards."""

    code = "invalid_group"
    cards: Cards

    def __str__(self) -> str:
        return f"The player is left holding {in_a_row(self.cards)}."


@dataclass(frozen=True)
class CanGoOut(Fact):
    """Whether a hand can be put down whole."""

    can: bool


@dataclass(frozen=True)
class BadMeld(Fact):
    """Cards were put down that are no meld."""

    code = "invalid_meld"
    cards: Cards
    why: Reason


@dataclass(frozen=True)
class TableFull(Fact):
    """A meld was put down on a table with no room for it."""

    code = "too_many_melds"
    melds: int


@dataclass(frozen=True)
class NoSuchMeld(Fact):
    """Cards were laid off on a meld that is not on the table."""

    code = "invalid_lay_off"
    meld: int
    melds: int


@dataclass(frozen=True)
class WasteShuffled(Fact):
    """The waste was shuffled, where it should have been turned over."""

    code = "wrong_reshuffle"


BasicFact = LeftHolding | CanGoOut | BadMeld | TableFull | NoSuchMeld | WasteShuffled
