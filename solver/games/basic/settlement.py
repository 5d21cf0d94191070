"""A deal of basic rummy: the loser pays for every card held."""

from collections.abc import Sequence

from solver.core.refusal import Refusal, within
from solver.deal.endings import OpenCharge, Unknown
from solver.deal.ledger import PlayerResult, Settlement, won_by
from solver.deal.seats import Outcome, Seat, cards_of
from solver.deal.winner import InAnyGame, winner_among
from solver.games.basic.facts import BasicCharge
from solver.games.basic.hand import NO_SHOW, judge_left_holding
from solver.hand.scoring import most_points
from solver.hand.table import Table
from solver.hand.verdict import Verdict
from solver.rules import Rules


def settle(seats: Sequence[Seat], table: Table, *, may_lack_cards: bool = False) -> Settlement:
    """Return the settlement in points: the loser pays the winner for every card still held."""
    winner = winner_among(seats, [seat for seat in seats if seat.outcome is Outcome.WENT_OUT])
    results = []
    for index, seat in enumerate(seats):
        with within("players", index):
            if seat is not winner and may_lack_cards and seat.cards is None and not seat.groups:
                results.append(_any_loss(seat.id, table.rules))
            elif seat is not winner:
                results.append(losing_result(seat.id, _judge(seat, table)))
            elif seat.outcome is Outcome.WENT_OUT:
                results.append(PlayerResult(seat.id, 0, BasicCharge.WENT_OUT))
            else:
                hand = _judge(seat, table) if seat.groups or seat.cards else None
                results.append(PlayerResult(seat.id, 0, InAnyGame.LAST_PLAYER_IN, hand))
    return won_by(winner.id, results)


def losing_result(player: str, hand: Verdict) -> PlayerResult:
    """Return what a loser pays: the hand's score, but at least `min_loss`."""
    if hand.score < (least := hand.table.rules.min_loss):
        return PlayerResult(player, least, InAnyGame.MIN_LOSS, hand)
    return PlayerResult(player, hand.score, BasicCharge.CARDS_LEFT, hand)


def _any_loss(player: str, rules: Rules) -> PlayerResult:
    possible = range(rules.min_loss, most_points(rules.hand_size + 1, rules) + 1)
    working = OpenCharge(player, (Unknown.HAND,), possible)
    return PlayerResult(player, rules.min_loss, BasicCharge.CARDS_LEFT, working=working)


def _judge(seat: Seat, table: Table) -> Verdict:
    if seat.groups is not None:
        raise Refusal("not_in_this_game", NO_SHOW, "groups")
    return judge_left_holding(cards_of(seat), table)
