"""Why a group is no meld, and why a hand is no show.

The library's verdicts carry these, so unlike other facts they have English of their own.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

from solver.cards import NAMES, Card, Cards, in_a_row
from solver.errors import count
from solver.facts import Fact, PlainFact


class _CodeAndDetail(NamedTuple):
    code: str
    detail: str


class Reason(_CodeAndDetail):
    """A stable `code` and an English `detail`, as a pair. `fact` has the figures."""

    fact: Fact

    @classmethod
    def of(cls, fact: Fact) -> Self:
        """Return the reason that states the fact."""
        reason = cls(fact.code, str(fact))
        reason.fact = fact
        return reason


class PlainReason(PlainFact):
    """The reasons that have no figures."""

    MIXED = "mixed", "These cards are neither one suit for a sequence nor one rank for a set."
    ACE_IS_LOW = "ace_is_low", "The ace is low under these rules, so it cannot follow the king."
    WRAPS_AROUND = "wraps_around", "A sequence cannot turn the corner from king to ace to 2."
    NO_PURE = "no_pure_sequence", "No group is a pure sequence, and a show needs one."
    NO_PURE_AT_BEST = "no_pure_sequence", "Even the best arrangement has no pure sequence."
    NO_FOUR = (
        "no_sequence_of_four",
        "No sequence has four cards or more, and a show needs one that has.",
    )
    NO_FOUR_AT_BEST = "no_sequence_of_four", "The best arrangement has no sequence of four or more."
    ESCAPE_ONLY = "escape_only", "The dublees save the hand from scoring, but it is no show."

    def __init__(self, _code: str, english: str) -> None:
        self._english = english

    def __str__(self) -> str:
        return self._english


@dataclass(frozen=True)
class TooShort(Fact):
    """A group has fewer than three cards."""

    code = "too_short"
    size: int

    def __str__(self) -> str:
        return f"A meld needs at least three cards, and this has {self.size}."


@dataclass(frozen=True)
class TooLong(Fact):
    """A group has more cards than a set may have, or than any meld may."""

    code = "too_long"
    size: int
    most_in_a_set: int | None = None

    def __str__(self) -> str:
        if self.most_in_a_set is None:
            return f"No meld holds more than 13 cards, and this has {self.size}."
        return f"A set holds at most {self.most_in_a_set} cards, and this has {self.size}."


@dataclass(frozen=True)
class RepeatedSuit(Fact):
    """A set holds two of one card."""

    code = "repeated_suit"
    card: Card

    def __str__(self) -> str:
        return f"A set cannot hold a suit twice, and {NAMES[self.card]} is repeated."


@dataclass(frozen=True)
class RepeatedRank(Fact):
    """A sequence holds two of one card."""

    code = "repeated_rank"
    card: Card

    def __str__(self) -> str:
        return f"A sequence cannot hold a rank twice, and {NAMES[self.card]} is repeated."


@dataclass(frozen=True)
class TooManyJokers(Fact):
    """A sequence needs more jokers than the rules let stand in."""

    code = "too_many_jokers"
    needed: int
    most: int

    def __str__(self) -> str:
        most = count(self.most, "joker")
        return f"In a sequence at most {most} may stand in, and this needs {self.needed}."


@dataclass(frozen=True)
class Gap(Fact):
    """A sequence lacks more cards than it has jokers for."""

    code = "gap"
    missing: Cards
    jokers: int
    has_wild_in_place: bool  # Which is then not among the `jokers`.

    def __str__(self) -> str:
        joker = "other joker" if self.has_wild_in_place else "joker"
        jokers = f"only {count(self.jokers, joker)}" if self.jokers else f"no {joker}"
        return f"The sequence lacks {in_a_row(self.missing)}, with {jokers} to stand in."


@dataclass(frozen=True)
class GroupIsNoMeld(Fact):
    """One group of a show is no meld."""

    code = "invalid_group"
    number: int  # Counted from 1.
    cards: Cards
    why: Reason

    def __str__(self) -> str:
        return f"Group {self.number} ({in_a_row(self.cards)}) is no meld. {self.why.detail}"


@dataclass(frozen=True)
class NoPureOfSeveral(Fact):
    """A hand has no pure sequence, where a show needs more than one."""

    code = "no_pure_sequence"
    needed: int

    def __str__(self) -> str:
        return f"No group is a pure sequence, and a show needs {self.needed}."


@dataclass(frozen=True)
class TooFewSequences(Fact):
    """A hand has fewer sequences, or fewer pure ones, than a show needs."""

    code = "too_few_sequences"
    sequences: int
    pure: int
    needed: int
    pure_needed: int
    at_best: bool
    needs_four: bool = False

    def __str__(self) -> str:
        hand = "The best arrangement has" if self.at_best else "These groups have"
        four = " One sequence must have four cards or more." if self.needs_four else ""
        return (
            f"{hand} {count(self.sequences, 'sequence')} ({self.pure} pure), "
            f"and a show needs {self.needed} ({self.pure_needed} pure).{four}"
        )


@dataclass(frozen=True)
class LeftOver(Fact):
    """Even the best arrangement leaves cards outside its melds."""

    code = "invalid_group"
    cards: Cards

    def __str__(self) -> str:
        return f"Even the best arrangement leaves {in_a_row(self.cards)} outside the melds."


MeldFault = TooShort | TooLong | RepeatedSuit | RepeatedRank | TooManyJokers | Gap
ShowFault = NoPureOfSeveral | GroupIsNoMeld | TooFewSequences | LeftOver
