"""A deal as one player sees it. Nothing here may depend on a card that the player cannot see."""

from typing import NamedTuple

from solver.core.cards import Card, Cards, Groups
from solver.deal.seats import Outcome, check_seated
from solver.hand.table import Table
from solver.play.deal import DealInProgress
from solver.play.moves import PlayersMove, Prompt
from solver.play.record import Phase


class SeatInView(NamedTuple):
    """What everyone can see of a player."""

    id: str
    hand_size: int
    outcome: Outcome


class View(NamedTuple):
    """All that one player may know of a deal."""

    player: str
    hand: Cards
    to_play: str | None
    phase: Phase
    table: Table  # Without a second joker that is still closed.
    first_upcard: Card | None
    waste: Cards  # Top first.
    stock_size: int
    table_melds: Groups | None  # Where the player may lay off.
    seats: list[SeatInView]
    legal_moves: list[Prompt]
    needs_reshuffle: bool

    @property
    def still_in(self) -> list[str]:
        """The players who have not dropped, left, shown or knocked, in seat order."""
        return [seat.id for seat in self.seats if seat.outcome is Outcome.IN_PLAY]

    @property
    def jokers(self) -> list[Card]:
        """The cards that are jokers at this point."""
        return sorted(self.table.jokers)


def view_of(deal: DealInProgress, name: str) -> View:
    """Return what the player of that name may know of the deal as it stands."""
    state = deal.state
    check_seated(name, state.players, "player")
    player = state.players[name]
    awaited = set() if state.is_over else deal.awaited()
    moves: list[Prompt] = []
    for handler in deal.handlers.values():
        if handler.prompt:
            moves += handler.prompt(deal, player) if name in awaited or state.is_over else ()
        elif issubclass(handler.move, PlayersMove):
            legal = filter(deal.is_legal, handler.offer(deal, player))
            moves += [Prompt(handler.move, name, costs=deal.price_of(move)) for move in legal]
    return View(
        name,
        tuple(player.hand),
        next(filter(awaited.__contains__, state.players), None),
        state.phase if awaited <= state.due else Phase.DRAW,
        deal.table_in_force,
        deal.layout.open_card,
        tuple(reversed(state.piles.waste)),
        state.piles.stock_size,
        deal.melds_open_to(player),
        [SeatInView(each.id, len(each.hand), each.seat.outcome) for each in state.players.values()],
        moves,
        deal.needs_reshuffle,
    )
