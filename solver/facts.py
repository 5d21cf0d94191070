"""The solver says what happened as facts. `service.language` puts them into words."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum
from typing import Self


class Fact:
    """Something that happened. Its class says what, and its fields hold the figures."""

    code: str  # Where an answer names the fact, it does so by this.

    @property
    def players(self) -> Collection[str]:
        """The players whom the fact names, or whose cards or money it shows."""
        return ()


@dataclass(frozen=True)
class PlayerFact(Fact):
    """A fact about one player, whose id is empty for a hand that is judged alone."""

    player: str

    @property
    def players(self) -> Collection[str]:
        return (self.player,)


class PlainFact(Fact, Enum):
    """Facts that have no figures, as an enum. Several members may have one code."""

    def __new__(cls, code: str, *_: str) -> Self:
        fact = object.__new__(cls)
        fact._value_, fact.code = len(cls.__members__), code
        return fact
