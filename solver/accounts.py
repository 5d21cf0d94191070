"""The facts that show how a player's hand was judged."""

from dataclasses import dataclass

from solver.cards import Card
from solver.facts import PlayerFact
from solver.hand import Arrangement, Verdict
from solver.reasons import Reason


@dataclass(frozen=True)
class HandFault(PlayerFact):
    """One reason why a player's hand is not valid."""

    why: Reason


@dataclass(frozen=True)
class WrongShow(PlayerFact):
    """A show was not valid, for the reasons in its verdict."""

    hand: Verdict


@dataclass(frozen=True)
class HandCounted(PlayerFact):
    """A losing hand was counted, card by card."""

    hand: Verdict

    @property
    def scored(self) -> Arrangement:
        """The arrangement that the score comes from."""
        hand = self.hand
        return hand.best if hand.table.rules.auto_arrange else hand.declared or hand.best

    @property
    def counted(self) -> list[Card]:
        """The cards that add to the score."""
        in_groups = [
            card
            for group in self.scored.groups
            for card, points in zip(group.cards, group.points, strict=True)
            if points
        ]
        return in_groups + [card for card in self.scored.deadwood if self.hand.table.points[card]]
