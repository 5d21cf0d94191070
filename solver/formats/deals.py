"""Deals: a fixed number of deals for chips, and one more among any who tie."""

from collections.abc import Mapping

from solver.core.refusal import Reason, Refusal
from solver.core.words import count
from solver.formats.events import Standing, State, Status
from solver.formats.match import Format

_DEALS_BY_PLAYERS = {2: 2, 3: 3, 4: 5, 5: 5, 6: 6}


class Deals(Format):
    def begin(self) -> None:
        assert self.rules.max_score is not None  # Rules refuses Deals without one.
        players = len(self.states)
        self.deals = self.figures["deals"] = self.rules.deals or _DEALS_BY_PLAYERS[players]
        if self.deals > 2 and players < 3:
            detail = f"{self.deals} deals need at least three players. Two players play 2."
            raise Refusal("contradictory_settings", detail, "rules", "deals")
        self.totals = dict.fromkeys(self.states, self.deals * self.rules.max_score)

    def add_deal(self, winner: str | None, points: Mapping[str, int]) -> None:
        assert winner is not None
        if self.status is Status.TIE_BREAKER:
            self._keep_only([winner])
            return
        for player, lost in points.items():
            self.totals[player] -= lost
            self.totals[winner] += lost

    def after_event(self) -> None:
        if len(self.scoreboard) == self.deals:
            most = max(self.totals[player] for player in self.still_in)
            self._keep_only([player for player in self.still_in if self.totals[player] == most])
            self.status = Status.TIE_BREAKER  # Until `play` finds that only one is in.

    def _keep_only(self, leaders: list[str]) -> None:
        for player in self.still_in:
            if player not in leaders:
                self.states[player] = State.ELIMINATED

    def standing(self, player: str) -> Standing:
        chips = self.totals[player]
        return Standing(player, self.states[player], {"chips": chips}, count(chips, "chip"))

    def rejoin(self, player: str) -> None:
        raise Refusal("rejoin_not_allowed", "Only Pool has rejoining.")

    def split(self) -> Reason:
        return Reason("no_split_in_rules", "Only Pool has a split.")
