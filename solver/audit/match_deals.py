"""Judges the deals of an audited match, under one reading of their open charges.

A ruled charge that can be right is taken as it stands. For the others, a match is played at
the extremes: if it ends alike at all of them, it ends that way at any charges between.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations

from solver.audit.findings import DealRuling
from solver.audit.readings import narrowed, priced_at
from solver.audit.records import true_end
from solver.audit.sums import PointValues
from solver.deal import Deal, Ending, Settlement
from solver.games import Judge, start_match
from solver.matches.events import DealEvent, Match, Ruled
from solver.matches.match import MatchInProgress
from solver.money import Stakes
from solver.play.record import Replay
from solver.rules import Rules

# Given a loser and the deal's winner, says whether that loser's open charge is at its highest.
# With None, nothing is open: each deal is taken as a settlement takes it.
Leaning = Callable[[str, str | None], bool] | None


def never_highest(_loser: str, _winner: str | None) -> bool:
    """Take the lowest charge for everyone."""
    return False


def leanings(players: Sequence[str]) -> Iterator[Leaning]:
    """Yield the other extremes: the highest for everyone, and the best for one against another."""
    yield lambda _loser, _winner: True

    def favouring(player: str, rival: str) -> Leaning:
        return lambda loser, winner: player == winner or loser == rival

    for player, rival in permutations(players, 2):
        yield favouring(player, rival)


def start_audited_match(
    match: Match, rules: Rules, leaning: Leaning = never_highest
) -> MatchInProgress:
    """Return a match before its first event, which scores each record at its true end."""
    return start_match(match, rules, _AuditingJudge(rules, leaning))


class _AuditingJudge(Judge):
    def __init__(self, rules: Rules, leaning: Leaning) -> None:
        super().__init__(rules)
        self.leaning, self.values = leaning, PointValues(Stakes(), rules, {})

    def settle(self, event: DealEvent, deal: Deal, *, tie_breaker: bool) -> Settlement:
        if self.leaning is None:
            return super().settle(event, deal, tie_breaker=tie_breaker)
        table = self.game.table_of(deal, self.rules)
        endings = self.game.endings(
            deal.players, table, deal, tie_breaker=tie_breaker, void=deal.void
        )
        return self._chosen(endings, _ruling_on(event))

    def settle_record(self, event: DealEvent, replay: Replay) -> Settlement:
        if not replay.is_over:
            return super().settle_record(event, replay)
        assert event.replay
        ruling = _ruling_on(event)
        end = true_end(event.replay, replay, ruling)
        return self._chosen(end.endings(event.replay, ruling, self.values), ruling)

    def _chosen(self, endings: list[Ending], ruling: DealRuling) -> Settlement:
        left = narrowed(endings, ruling, self.values)
        ending = next((each for each in left if not each.fault), left[0])
        if ending.fault:
            raise ending.fault
        charges = {}
        for charge in ending.open_charges:
            possible = charge.fitting or charge.possible
            is_highest = self.leaning and self.leaning(charge.player, ending.deal.winner)
            charges[charge.player] = possible[-1 if is_highest else 0]
        return priced_at(ending, charges, self.rules) if charges else ending.deal


def _ruling_on(event: DealEvent) -> DealRuling:
    ruled = event.ruled or Ruled()
    return DealRuling(ruled.winner, ruled.points or {})
