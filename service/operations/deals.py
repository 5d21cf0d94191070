"""Settling one deal."""

from service.operations.operation import Operation
from service.schemas.deals import DealAnswer, DealAnswerSchema, DealRequest, DealRequestSchema
from service.wire.strict_json import Json
from solver.deal import Settlement
from solver.games import game_of
from solver.rules import Rules


class SettleDeal(Operation[DealRequest, Settlement]):
    name = "settle_deal"
    request_schema = DealRequestSchema()
    answer_schema = DealAnswerSchema()

    def decide(self, request: DealRequest, rules: Rules) -> Settlement:
        return game_of(rules).settle(request, rules)

    def answer(self, request: DealRequest, result: Settlement, rules: Rules) -> DealAnswer:
        seats_meta = {seat.id: seat.meta for seat in request.players}
        return DealAnswer(result, seats_meta=seats_meta, request=request, rules=rules)

    def comparable_facts(self, answer: Json) -> object:
        lines = [
            (line["id"], line["points"], line.get("value", 0), line.get("amount"))
            for line in answer["players"]
        ]
        return answer["winner"], answer["rake"], lines


SETTLE_DEAL = SettleDeal()
