"""Showing a deal in progress to one player."""

from dataclasses import replace

from service.operations.operation import Operation
from service.schemas.views import ViewAnswer, ViewRequest, ViewRequestSchema, ViewSchema
from solver.errors import Refusal
from solver.games import game_of
from solver.play.deal import View, view_of
from solver.play.record import PlayersMove, Violation
from solver.rules import Rules


class ViewDeal(Operation[ViewRequest, View]):
    name = "view"
    request_schema = ViewRequestSchema()
    answer_schema = ViewSchema()
    is_hot = True

    def decide(self, request: ViewRequest, rules: Rules) -> View:
        if move := request.own_move:
            request = replace(request, moves=(*request.moves, move))
        deal = game_of(rules).start(request, rules)
        deal.state.piles.checks_guesses = False  # Or a refusal would tell a player the stock.
        if violation := deal.play_record(keeps_turns=False):
            raise _refusal(violation, request, is_at_the_deal=bool(deal.seed_faults))
        return view_of(deal, request.player)

    def answer(self, request: ViewRequest, result: View, rules: Rules) -> ViewAnswer:
        return ViewAnswer(request, result, rules=rules)


VIEW = ViewDeal()


def _refusal(violation: Violation, request: ViewRequest, *, is_at_the_deal: bool) -> Refusal:
    """Only the player's own move gets its reason, and not one that names a pile's card."""
    place, message = violation
    detail = "This record breaks the rules here, so it has no view. A replay gives the reason."
    if is_at_the_deal or not request.moves:
        return Refusal(message.code, detail, "shuffle" if is_at_the_deal else "first_player")
    move = request.moves[place]
    is_own = isinstance(move, PlayersMove) and move.player == request.player
    if is_own and message.code not in ("wrong_card_drawn", "too_many_copies", "not_from_seeds"):
        detail = str(message)
    if request.move and place == len(request.moves) - 1:
        return Refusal(message.code, detail, "move")
    return Refusal(message.code, detail, "moves", place)
