"""Validating a hand."""

from service.operations.operation import Operation
from service.schemas.hands import HandAnswer, HandAnswerSchema, HandRequest, HandRequestSchema
from service.wire.strict_json import Json
from solver.games import game_of
from solver.hand import Verdict
from solver.rules import Rules


class Validate(Operation[HandRequest, Verdict]):
    name = "validate"
    request_schema = HandRequestSchema()
    answer_schema = HandAnswerSchema()

    def decide(self, request: HandRequest, rules: Rules) -> Verdict:
        return game_of(rules).judge(request, rules)

    def answer(self, request: HandRequest, result: Verdict, rules: Rules) -> HandAnswer:
        loser_pays = game_of(rules).loser_pays(request, result)
        return HandAnswer(result, loser_pays, request=request, rules=rules)

    def comparable_facts(self, answer: Json) -> object:
        scores = [
            (answer[part]["valid"], answer[part]["score"])
            for part in ("declared", "best")
            if part in answer
        ]
        return answer["valid"], answer["penalty"], answer["score"], answer.get("value", 0), scores


VALIDATE = Validate()
