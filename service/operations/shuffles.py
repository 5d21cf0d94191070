"""Dealing from seeds."""

from service.operations.operation import Operation
from service.schemas.shuffles import (
    ShuffleAnswer,
    ShuffleAnswerSchema,
    ShuffleRequest,
    ShuffleRequestSchema,
)
from solver.errors import Illegal
from solver.rules import Rules
from solver.shuffle import WRONG_COMMITMENT, Layout, deal_from


class ShuffleShoe(Operation[ShuffleRequest, Layout]):
    name = "shuffle"
    request_schema = ShuffleRequestSchema()
    answer_schema = ShuffleAnswerSchema()

    def decide(self, request: ShuffleRequest, rules: Rules) -> Layout:
        if request.shuffle.breaks_commitment:
            raise Illegal(WRONG_COMMITMENT, "shuffle", "commitment")
        return deal_from(request.shuffle, request.players, rules, request.first_player)

    def answer(self, request: ShuffleRequest, result: Layout, rules: Rules) -> ShuffleAnswer:
        return ShuffleAnswer(request.shuffle, result, request=request, rules=rules)


SHUFFLE = ShuffleShoe()
