"""A gin match: hand points add up to a target, and then the bonuses are counted."""

from collections.abc import Mapping

from solver.core.refusal import Illegal
from solver.formats.events import Position, Standing, State, Status
from solver.formats.match import MatchInProgress
from solver.games.gin.facts import ImpossibleGinPoints


class GinMatch(MatchInProgress):
    """A match of gin, played until one player's points reach `target_score`."""

    needs_entry_fee = False

    def begin(self) -> None:
        self.hands_won = dict.fromkeys(self.states, 0)

    @property
    def may_have_no_winner(self) -> bool:
        return True

    def check_points(self, winner: str | None, points: Mapping[str, int]) -> None:
        rules = self.rules
        bonus = max(rules.gin_bonus, rules.undercut_bonus, rules.big_gin_bonus or 0)
        most = (rules.hand_size * max(10, rules.ace_points) + bonus) * (1 + rules.spade_doubles)
        for player, lost in points.items():
            if lost > (most if winner else 0):
                raise Illegal(
                    ImpossibleGinPoints(player, lost, most if winner else None), "points", player
                )

    def add_deal(self, winner: str | None, points: Mapping[str, int]) -> None:
        if winner is not None:
            self.totals[winner] += sum(points.values())
            self.hands_won[winner] += 1

    def after_event(self) -> None:
        if max(self.totals.values()) >= self.rules.target_score:
            self.states[min(self.totals, key=self.totals.__getitem__)] = State.ELIMINATED

    def finish(self, payouts: Mapping[str, int]) -> None:
        super().finish(payouts)
        [self.winner] = payouts

    def standing(self, player: str) -> Standing:
        score, won = self.totals[player], self.hands_won[player]
        final = self._final(player) if self.status is Status.FINISHED else None
        position = Position(score, hands_won=won, final=final)
        return Standing(player, self.states[player], position, score, hands_won=won, final=final)

    def _final(self, player: str) -> int:
        rules, points, won = self.rules, self.totals[player], self.hands_won[player]
        bonus = rules.game_bonus if points >= rules.target_score else 0
        if points >= rules.target_score and won == sum(self.hands_won.values()):
            points *= 1 + (rules.shutout == "doubles_points")
            bonus *= 1 + (rules.shutout == "doubles_bonus")
        return points + bonus + won * rules.box_bonus
