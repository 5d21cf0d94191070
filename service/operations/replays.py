"""Replaying the record of a deal."""

from service.operations.deals import SETTLE_DEAL
from service.operations.operation import Operation
from service.schemas.replays import ReplayAnswer, ReplayRequest, ReplayRequestSchema, ReplaySchema
from service.wire.strict_json import Json
from solver.games import game_of
from solver.play.record import Replay
from solver.rules import Rules


class ReplayDeal(Operation[ReplayRequest, Replay]):
    name = "replay"
    request_schema = ReplayRequestSchema()
    answer_schema = ReplaySchema()

    def decide(self, request: ReplayRequest, rules: Rules) -> Replay:
        return game_of(rules).replay(request, rules)

    def answer(self, request: ReplayRequest, result: Replay, rules: Rules) -> ReplayAnswer:
        return ReplayAnswer(request, result, rules=rules)

    def comparable_facts(self, answer: Json) -> object:
        violation, settlement = answer["violation"], answer["settlement"]
        return violation and violation["move"], settlement and SETTLE_DEAL.comparable_facts(
            settlement
        )


REPLAY = ReplayDeal()
