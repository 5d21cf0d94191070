"""Settling a match, which the API calls a game: its request, and how its state is written."""

from collections.abc import Mapping
from dataclasses import dataclass

from service.operations.operation import Operation, PlayRequest, remarks_of, worded
from service.wire.forms import form_of
from service.wire.strict_json import Json
from solver.core.facts import Fact
from solver.core.input_fields import LEFT_OUT
from solver.formats.events import Match, MatchState, ScoreboardRow
from solver.games import check_has_matches, start_match
from solver.rules import Rules


@dataclass(frozen=True, kw_only=True)
class GameRequest(Match, PlayRequest):
    """The variant must be one whose deals add up to a match."""

    def rules_in(self, variants: Mapping[str, Rules]) -> Rules:
        rules = super().rules_in(variants)
        check_has_matches(self.variant, rules)
        return rules


class SettleMatch(Operation[GameRequest, MatchState]):
    name = "settle_game"
    form = form_of(GameRequest)

    def decide(self, request: GameRequest, rules: Rules) -> MatchState:
        return start_match(request, rules).play()

    def write(self, request: GameRequest, result: MatchState, rules: Rules) -> Json:
        spell, split = result.currency.spell, result.split

        def amounts(payouts: Mapping[str, int]) -> dict[str, str]:
            return {player: spell(units) for player, units in payouts.items()}

        return {
            "status": result.status,
            "prize": spell(result.prize),
            "rake": spell(result.rake),
            "payouts": None if result.payouts is None else amounts(result.payouts),
            "split": (
                {"allowed": False, "reason": worded(split)}
                if isinstance(split, Fact)
                else {"allowed": True, "payouts": amounts(split)}
            ),
            **{k: v for k in ("deals", "winner") if (v := getattr(result, k)) is not None},
            "players": [
                {
                    k: v
                    for k, v in player._asdict().items()
                    if k != "position"
                    and v is not LEFT_OUT
                    and (v is not None or k == "rejoin_score")
                }
                for player in result.standings
            ],
            "other_events": [
                {name: own for name, own in each._asdict().items() if own is not None}
                for each in result.other_events
            ],
            "scoreboard": [
                _write_row(row) | remarks_of(request.events[row.event]) for row in result.scoreboard
            ],
            "warnings": [worded(each) for each in result.warnings],
        }

    def comparable_facts(self, answer: Json) -> object:
        figures = ("id", "score", "chips", "drops_left", "rejoin_score", "hands_won", "final")
        return (
            [answer[name] for name in ("status", "prize", "rake", "payouts")],
            answer["split"].get("payouts"),
            [[player.get(name) for name in figures] for player in answer["players"]],
            [(row["winner"], row["points"]) for row in answer["scoreboard"]],
        )


SETTLE_MATCH = SettleMatch()


def _write_row(row: ScoreboardRow) -> Json:
    written = {"event": row.event, "winner": row.winner, "points": row.points, "totals": row.totals}
    return written | {
        name: own
        for name in ("basis", "doubled", "tie_breaker", "void")
        if (own := getattr(row, name))
    }
