"""Deals: a fixed number of deals for chips, and one more among any who tie."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType

from solver.matches.events import Position, ScoreboardRow, Standing, State, Status
from solver.matches.match import MatchInProgress
from solver.messages import Message, Product
from solver.money import equal_shares

_DEALS_BY_PLAYERS = {2: 2, 3: 3, 4: 5, 5: 5, 6: 6}


class DealsMatch(MatchInProgress):
    """A game of Deals, in progress."""

    deals: int
    in_a_tie_breaker = MappingProxyType({"drops_allowed": False})
    also_reads = (*MatchInProgress.also_reads, "max_score")

    def begin(self) -> None:
        assert self.rules.max_score is not None  # Rules refuses Deals without one.
        self.deals = self.rules.deals or _DEALS_BY_PLAYERS[len(self.states)]
        self.totals = dict.fromkeys(self.states, self.deals * self.rules.max_score)
        self.points_lost = dict.fromkeys(self.states, 0)

    def add_deal(self, winner: str | None, points: Mapping[str, int]) -> None:
        assert winner is not None  # Only Pool lets a wrong show end a deal.
        if self.status is Status.TIE_BREAKER:
            self._keep_only([winner])
            return
        times = 2 if self._is_doubled(self.deals_played) else 1
        for player, lost in points.items():
            self.totals[player] -= times * lost
            self.totals[winner] += times * lost
            self.points_lost[player] += times * lost

    def explain_scores(self) -> Iterator[Message]:
        most = self.rules.max_score or 0
        yield Message(
            "Each player starts with the most that all the deals could cost: {sum} chips.",
            sum=Product(self.deals, most, self.deals * most),
        )

    def _is_doubled(self, deal: int) -> bool:
        return self.rules.last_deal_doubled and deal == self.deals - 1

    def annotate(self, row: ScoreboardRow) -> ScoreboardRow:
        played = self.deals_played
        return row._replace(doubled=self._is_doubled(played), tie_breaker=played >= self.deals)

    def after_event(self) -> None:
        if self.deals_played != self.deals:
            return
        best = max(map(self._merit, self.still_in))
        self._keep_only([player for player in self.still_in if self._merit(player) == best])
        self.status = Status.TIE_BREAKER  # Until `play` finds that only one is in.
        if self.rules.deals_tie == "share":
            self.finish(equal_shares(self.prize, self.still_in))

    def _merit(self, player: str) -> int:
        by_points = self.rules.deals_winner == "lowest_points"
        return -self.points_lost[player] if by_points else self.totals[player]

    def _keep_only(self, leaders: list[str]) -> None:
        for player in self.still_in:
            if player not in leaders:
                self.states[player] = State.ELIMINATED

    def standing(self, player: str) -> Standing:
        state, chips = self.states[player], self.totals[player]
        if self.rules.deals_winner == "lowest_points":
            points = self.points_lost[player]
            return Standing(player, state, Position(points), chips=chips, points=points)
        return Standing(player, state, Position(chips=chips), chips=chips)
