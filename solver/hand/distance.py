"""How far a hand is from a show."""

from collections.abc import Mapping
from typing import NamedTuple

from solver.core.cards import Card, Cards, Groups


class NearestShow(NamedTuple):
    """A show, as its player would put it down, and the cards that turn a hand into it."""

    groups: Groups
    draw: Cards
    discard: Cards


class Distance(NamedTuple):
    """The fewest draws that give a show, one such show, and the cards that lower that number."""

    nearest: NearestShow | None  # None if no show can be reached.
    outs: Mapping[Card, int] | None  # Copies left, by card. None if they were not sought.

    @property
    def cards_away(self) -> int | None:
        """The fewest cards that must be drawn, or None if no show can be reached."""
        return None if self.nearest is None else len(self.nearest.draw)
