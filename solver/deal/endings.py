"""The ways in which a deal could have ended, when not every fact about it is known."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from solver.core.facts import PlayerFact
from solver.core.refusal import Illegal
from solver.deal.ledger import PlayerResult, Settlement


class Unknown(StrEnum):
    """A fact that an audit may not have been told, by the name of its field."""

    GROUPS = "groups"
    HAND = "hand"
    FIRST_TURN = "first_turn"
    HAD_TURN = "had_turn"
    SUBMITTED = "submitted"
    ROLE = "role"
    RAKE_PERCENT = "rake_percent"
    POINT_VALUE = "point_value"
    GAME_ID = "game_id"
    STOCK_SIZE = "stock_size"
    SEAT_COUNT = "seat_count"


@dataclass(frozen=True)
class OpenCharge(PlayerFact):
    """A player's charge depends on facts that are not known."""

    unknown: tuple[Unknown, ...]
    possible: Sequence[int]  # From the lowest to the highest.
    decides_winner: bool = False  # The hand could have won or lost.
    fitting: Sequence[int] | None = None  # Those that agree with the ruling, if it has a figure.

    @property
    def is_settled(self) -> bool:
        """Whether the ruling's figures fit just one charge, which then prices the other seats."""
        return self.fitting is not None and len(self.fitting) == 1


def open_charge(result: PlayerResult) -> OpenCharge | None:
    """Return what is not known about a player's charge, if anything."""
    return result.working if isinstance(result.working, OpenCharge) else None


class Ending(NamedTuple):
    """One way that a deal could have ended, in points, with the usual value of each open charge."""

    deal: Settlement
    fault: Illegal | None = None  # Why it has no winner. Then `deal` has only those who are out.

    @classmethod
    def cut_short(cls, out: Sequence[PlayerResult], fault: Illegal) -> "Ending":
        """Return the ending of a deal whose play should have gone on, or stopped sooner."""
        return cls(Settlement(None, tuple(out), ()), fault)

    @property
    def open_charges(self) -> list[OpenCharge]:
        """The charges that are not known."""
        return [each for result in self.deal.results if (each := open_charge(result))]
