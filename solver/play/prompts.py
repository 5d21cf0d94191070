"""The shared moves as a player's view lists them. None solves a hand or names a hidden card."""

from collections.abc import Callable, Iterator

from solver.cards import Card
from solver.play.deal import DealInProgress
from solver.play.record import Discard, Draw, Miss, Move, Prompt, Submit
from solver.play.turns import Player


def draw(deal: DealInProgress, player: Player) -> Iterator[Prompt]:
    """Yield each pile that the player may draw from."""
    legal = filter(deal.is_legal, deal.offer_draw(player))
    for pile in dict.fromkeys(move.pile for move in legal):
        yield Prompt(Draw, player.id, pile)


def discard(deal: DealInProgress, player: Player) -> Iterator[Prompt]:
    """Yield the discards that the player may make."""
    if cards := _throwable(deal, player, lambda card: Discard(player=player.id, card=card)):
        yield Prompt(Discard, player.id, throwing=cards)


def miss(deal: DealInProgress, player: Player) -> Iterator[Prompt]:
    """Yield the ways in which the player's turn may time out."""
    if deal.is_legal(Miss(player=player.id)):
        yield Prompt(Miss, player.id)
    if cards := _throwable(deal, player, lambda card: Miss(player=player.id, discard=card)):
        yield Prompt(Miss, player.id, throwing=cards)


def submit(deal: DealInProgress, player: Player) -> Iterator[Prompt]:
    """Yield a submission while the deal waits for this loser's groups."""
    if deal.may_submit(player):
        yield Prompt(Submit, player.id)


def _throwable(
    deal: DealInProgress, player: Player, move_with: Callable[[Card], Move]
) -> list[Card]:
    """The rules single out only the card just taken, so one other card does for the rest."""
    cards = list(dict.fromkeys(player.hand)) if player.has_drawn else []
    if player.took in cards and not deal.is_legal(move_with(player.took)):
        cards.remove(player.took)
    return cards if cards and deal.is_legal(move_with(cards[0])) else []
