"""A gin match: hand points add up to a target, and then the bonuses are counted."""

from collections.abc import Iterator, Mapping

from solver.errors import Illegal
from solver.facts import Fact
from solver.games.gin.facts import ImpossibleGinPoints, WithBonuses
from solver.matches.events import Position, Standing, State, Status
from solver.matches.match import MatchInProgress

_DOUBLED: dict[str, tuple[str, ...]] = {
    "none": (),
    "doubles_points": ("points",),
    "doubles_bonus": ("bonus",),
    "doubles_points_and_bonus": ("points", "bonus"),
    "doubles_total": ("points", "bonus", "boxes"),
}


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
        final = self._with_bonuses(player).final if self.status is Status.FINISHED else None
        position = Position(score, hands_won=won, final=final)
        return Standing(player, self.states[player], position, score, hands_won=won, final=final)

    def explain_scores(self) -> Iterator[Fact]:
        if self.status is Status.FINISHED:
            yield from (self._with_bonuses(each) for each in self.states if self.hands_won[each])

    def _with_bonuses(self, player: str) -> WithBonuses:
        rules, points, won = self.rules, self.totals[player], self.hands_won[player]
        has_won = points >= rules.target_score
        is_shutout = has_won and won == sum(self.hands_won.values())
        doubled = _DOUBLED[rules.shutout] if is_shutout else ()
        return WithBonuses(
            player,
            points,
            rules.game_bonus if has_won else 0,
            won,
            rules.box_bonus,
            doubles_points="points" in doubled,
            doubles_bonus="bonus" in doubled,
            doubles_boxes="boxes" in doubled,
        )
