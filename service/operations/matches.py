"""Settling a match, which the API calls a game."""

from service.operations.operation import Operation
from service.schemas.matches import GameAnswer, GameRequest, GameRequestSchema, GameSchema
from service.wire.strict_json import Json
from solver.games import start_match
from solver.matches.events import MatchState
from solver.rules import Rules


class SettleMatch(Operation[GameRequest, MatchState]):
    name = "settle_game"
    request_schema = GameRequestSchema()
    answer_schema = GameSchema()

    def decide(self, request: GameRequest, rules: Rules) -> MatchState:
        played = start_match(request, rules).play()
        request.check_records(played)
        return played

    def answer(self, request: GameRequest, result: MatchState, rules: Rules) -> GameAnswer:
        return GameAnswer(request, result, rules=rules)

    def comparable_facts(self, answer: Json) -> object:
        figures = ("id", "score", "chips", "drops_left", "rejoin_score", "hands_won", "final")
        return (
            [answer[name] for name in ("status", "prize", "rake", "payouts")],
            answer["split"].get("payouts"),
            [[player.get(name) for name in figures] for player in answer["players"]],
            [(row["winner"], row["points"]) for row in answer["scoreboard"]],
        )


SETTLE_MATCH = SettleMatch()
