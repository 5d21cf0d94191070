"""Each player's distance from a show, turn by turn, and the shows that were missed."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from solver.cards import Cards
from solver.games import game_of
from solver.play.deal import DealInProgress
from solver.play.record import Move, PlayersMove, Record, Violation
from solver.rules import Rules


class TurnReview(NamedTuple):
    """How far a player was from a show after a turn. `move` is the last one in that turn."""

    move: int
    cards_away: int | None


class PlayerReview(NamedTuple):
    """One player's way through a deal."""

    id: str
    dealt_cards_away: int | None
    turns: tuple[TurnReview, ...]
    missed_shows: tuple[int, ...]  # The moves made in place of a valid show.

    def after(self, move: int | None) -> int | None:
        """Return the distance after the turn that ended with this move, or with None as dealt."""
        return self.dealt_cards_away if move is None else dict(self.turns)[move]


class Review(NamedTuple):
    """A record, as far as its first illegal move."""

    players: tuple[PlayerReview, ...]
    violation: Violation | None


def review(record: Record, rules: Rules, only: str | None = None) -> Review:
    """Review each player, or `only` one. A distance counts no card as gone but the player's own."""
    game = game_of(rules)
    game.check_has_distance()
    deal = game.start(record, rules)
    violation, missed = play_for_missed_shows(deal)

    @cache
    def cards_away(hand: Cards, second_joker_open: bool) -> int | None:
        table = deal.table if second_joker_open else deal.table.before_second_joker()
        return game.distance_at(table, hand, outs=False).cards_away

    def reviews() -> Iterator[PlayerReview]:
        for player in record.players if only is None else [only]:
            turns = [
                TurnReview(turn.move, cards_away(tuple(sorted(turn.hand)), turn.second_joker_open))
                for turn in deal.state.turns
                if turn.player == player
            ]
            own = tuple([turn.move for turn in turns if turn.move in missed])
            dealt = cards_away(tuple(sorted(deal.layout.hands[player])), False)
            yield PlayerReview(player, dealt, tuple(turns), own)

    return Review(tuple(reviews()), violation)


def play_for_missed_shows(deal: DealInProgress) -> tuple[Violation | None, set[int]]:
    """Play a deal's record. Return its violation, and the moves made in place of a valid show."""
    state, chances = deal.state, set[int]()

    def note_chance(move: Move) -> None:
        if isinstance(move, PlayersMove) and deal.can_win(state.players[move.player]):
            chances.add(state.moves_made)

    violation = deal.play_record(before_each=note_chance)
    return violation, chances - {show.move for show in state.shows if show.hand.valid}
