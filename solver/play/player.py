"""A player during a deal, and what that player holds."""

from collections.abc import Iterable
from dataclasses import dataclass

from solver.core.cards import Card, Cards, Groups
from solver.core.refusal import Illegal
from solver.deal.seats import Outcome, Seat
from solver.play.facts import CardNotHeld, NotTheHand
from solver.play.piles import mismatch

_IN_PLAY = Outcome.IN_PLAY  # Every turn asks, and an enum's member is slow to look up.


@dataclass(slots=True)
class Player:
    """One player's cards and progress during a deal."""

    id: str
    hand: list[Card]
    seat: Seat  # How the deal stands for this player, as it would be settled.
    turns: int = 0
    missed_in_a_row: int = 0
    drew: Card | None = None  # In the turn under way.
    took: Card | None = None  # The same, if it came from the waste.
    dealt_one_more: bool = False  # Until the first turn ends. It stands for that turn's draw.
    left: bool = False
    ever_drew: bool = False
    out_in_round: int | None = None

    @property
    def is_in(self) -> bool:
        """Whether the player is still in play: not out, and not the one who showed or knocked."""
        return self.seat.outcome is _IN_PLAY

    @property
    def has_drawn(self) -> bool:
        """Whether the player is in the middle of a turn, with a card to get rid of."""
        return self.drew is not None or self.dealt_one_more

    @property
    def untouched(self) -> bool:
        """Whether the player has yet to draw or end a turn, so that a drop is a first drop."""
        return not self.turns and self.drew is None

    @property
    def on_leaving(self) -> Seat:
        """The seat that the player would have after leaving the table at this point."""
        return Seat(self.id, Outcome.LEFT_TABLE, first_turn=self.untouched)

    @property
    def on_dropping(self) -> Seat:
        """The seat that the player would have after dropping: a first or a middle drop."""
        return Seat(self.id, Outcome.FIRST_DROP if self.untouched else Outcome.MIDDLE_DROP)


def without(player: Player, cards: Cards) -> list[Card]:
    """Return the player's hand less some cards. Raise Illegal if one of them is not held."""
    left = list(player.hand)
    for card in cards:
        if card not in left:
            raise Illegal(CardNotHeld(player.id, card))
        left.remove(card)
    return left


def check_is_hand(player: Player, groups: Groups, hand: Iterable[Card]) -> None:
    """Raise Illegal unless the groups hold exactly the cards of `hand`."""
    extra, missing = mismatch(sum(groups, ()), hand)
    if extra or missing:
        raise Illegal(NotTheHand(player.id, extra, missing))
