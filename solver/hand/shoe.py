"""Counts cards out of the shoe, and refuses the first that it cannot hold."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass

from solver.core.cards import DECK, JOKER, NAMES, Card, Cards
from solver.core.refusal import Refusal, Step
from solver.core.words import count
from solver.rules import Rules


@dataclass(init=False)
class Shoe:
    """The cards of a game that have not been seen yet."""

    left: list[int]  # Copies, by card.

    def __init__(self, rules: Rules) -> None:
        self.decks = rules.decks
        self._printed_jokers = rules.decks * rules.printed_jokers_per_deck
        self.left = [0] * DECK.start + [rules.decks] * len(DECK)
        self.left[JOKER] = self._printed_jokers

    def copies_of(self, card: Card) -> int:
        """Return how many of the card the full shoe holds."""
        return self._printed_jokers if card == JOKER else self.decks

    def take(self, cards: Iterable[Card], *path: Step) -> None:
        """Remove the cards. Refuse the first that has no copy left, at its index under `path`."""
        left = self.left
        for index, card in enumerate(cards):
            if not left[card]:
                raise self._too_many(card, *path, index)
            left[card] -= 1

    def take_groups(self, groups: Iterable[Cards]) -> None:
        """Remove a hand's `groups`, refusing a card as `take` does."""
        for index, group in enumerate(groups):
            self.take(group, "groups", index)

    def take_one(self, card: Card, *path: Step) -> None:
        """Remove one card, or refuse it at `path` if no copy is left."""
        if not self.left[card]:
            raise self._too_many(card, *path)
        self.left[card] -= 1

    def less(self, card: Card) -> "Shoe":
        """Return a copy of this shoe with one card removed."""
        rest = copy(self)
        rest.left = list(self.left)
        rest.take_one(card)
        return rest

    def _too_many(self, card: Card, *path: Step) -> Refusal:
        if card == JOKER and not self._printed_jokers:
            return Refusal("too_many_copies", "This game is played with no printed joker.", *path)
        held = (
            count(self._printed_jokers, "printed joker")
            if card == JOKER
            else f"{self.decks} of them"
        )
        detail = f"One {NAMES[card]} too many: a shoe of {count(self.decks, 'deck')} holds {held}."
        return Refusal("too_many_copies", detail, *path)
