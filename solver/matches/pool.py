"""Pool: scores add up until one player is left, or the last few split the prize."""

from collections.abc import Iterator, Mapping

from solver.errors import Illegal
from solver.facts import Fact
from solver.matches import facts, working
from solver.matches.events import Position, SplitEvent, Standing, State
from solver.matches.facts import PlainMatchFact
from solver.matches.match import MatchInProgress
from solver.money import equal_shares, net_of_rake


class PoolMatch(MatchInProgress):
    """A game of Pool, in which a player is out on reaching `pool_limit` points."""

    winner_collects = False
    also_reads = (*MatchInProgress.also_reads, "first_drop")

    def begin(self) -> None:
        assert self.rules.pool_limit is not None  # Rules refuses a Pool without one.
        self.limit = self.rules.pool_limit
        self.rejoined: set[str] = set()  # Since the last deal.

    def add_deal(self, winner: str | None, points: Mapping[str, int]) -> None:
        self.rejoined.clear()
        for player, lost in points.items():
            self.totals[player] += lost
            if self.totals[player] >= self.limit:
                self.states[player] = State.ELIMINATED

    def after_event(self) -> None:
        if not self.rules.auto_split or self._why_not_few_enough():
            return
        if (least := self.rules.auto_split_score) is None:
            is_due = not any(map(self.drops_left, self.still_in))
        else:
            is_due = all(self.totals[player] >= least for player in self.still_in)
        if is_due and not isinstance(shares := self._shares(dict.fromkeys(self.still_in, 0)), Fact):
            self.finish(shares)

    def standing(self, player: str) -> Standing:
        score, drops, back = (
            self.totals[player],
            self.drops_left(player),
            self._rejoin_score(player),
        )
        is_split = len(self.payouts or ()) > 1
        position = Position(score, drops_left=drops if is_split else None)
        rejoin_score = back if isinstance(back, int) else None
        return Standing(player, self.states[player], position, score, drops, rejoin_score)

    def drops_left(self, player: str) -> int:
        """Return how many first drops the player can take and still stay in."""
        if self.states[player] is not State.IN_PLAY:
            return 0
        return (self.limit - 1 - self.totals[player]) // self.rules.first_drop

    def rejoin(self, player: str) -> None:
        if isinstance(score := self._rejoin_score(player), Fact):
            raise Illegal(score)
        self.states[player], self.totals[player] = State.IN_PLAY, score
        self.entries[player] += 1
        self.rejoined.add(player)

    def _rejoin_score(self, player: str) -> int | Fact:
        """The score at which the player may rejoin now, or why there is none."""
        below = self.rules.rejoin_below
        if self.states[player] is not State.ELIMINATED or self.payouts is not None:
            return facts.NotEliminated(player)
        if below is None:
            return PlainMatchFact.NO_REJOIN_IN_RULES
        # Judged on the end of the last deal, unless all who were in then have left since.
        judged = [other for other in self.still_in if other not in self.rejoined] or self.still_in
        highest = max((self.totals[other] for other in judged), default=0)
        if highest >= below:
            return facts.TooLateToRejoin(below, highest)
        return highest + 1

    def split(self) -> Mapping[str, int] | Fact:
        least, gap = self.rules.split_min_score, self.rules.split_max_drop_gap
        if least is None:
            return PlainMatchFact.NO_SPLIT_IN_RULES
        if reason := self._why_not_few_enough():
            return reason
        if (lowest := min(self.totals[player] for player in self.still_in)) < least:
            return facts.ScoreTooLowToSplit(least, lowest)
        drops = list(map(self.drops_left, self.still_in))
        fewest, most = min(drops), max(drops)
        if most - fewest > gap:
            return facts.DropGapTooWide(gap, fewest, most)
        value = self._drop_value()
        return self._shares({player: n * value for player, n in self._extra_drops().items()})

    def _extra_drops(self) -> dict[str, int]:
        fewest = min(map(self.drops_left, self.still_in))
        return {player: self.drops_left(player) - fewest for player in self.still_in}

    def _drop_value(self) -> int:
        if self.rules.split_drop_value == "net":
            return net_of_rake(self.entry_fee, self.match.rake)
        return self.entry_fee

    def explain_shares(self, shares: Mapping[str, int]) -> Iterator[Fact]:
        extra, value, amount = self._extra_drops(), self._drop_value(), self.match.currency.amount
        was_agreed = any(event.type == SplitEvent.name for event in self.other_events)
        if (self.payouts and not was_agreed) or not any(extra.values()):
            yield from super().explain_shares(shares)
            return
        total, is_net = sum(extra.values()) * value, value != self.entry_fee
        yield working.DropsCounted(
            self.limit, self.rules.first_drop, amount(value), is_net, amount(total)
        )
        yield working.SharedEqually(amount(self.prize - total), len(shares), not was_agreed)
        for player, paid in shares.items():
            for_drops = extra[player] * value
            yield working.ShareWithDrops(
                player, extra[player], amount(for_drops), amount(paid - for_drops), amount(paid)
            )

    def in_order_for_odd_units(self) -> list[str]:
        return sorted(self.still_in, key=self.totals.__getitem__)  # Stable: then by seat.

    def _why_not_few_enough(self) -> Fact | None:
        if len(self.states) < 3:
            return PlainMatchFact.TWO_BEGAN
        if self.rules.split_needs_elimination and len(self.still_in) == len(self.states) == 3:
            return PlainMatchFact.THREE_BEGAN
        if len(self.still_in) > 3:
            return facts.TooManyToSplit(len(self.still_in))
        return None

    def _shares(self, for_drops: Mapping[str, int]) -> dict[str, int] | Fact:
        if (rest := self.prize - sum(for_drops.values())) < 0:
            return PlainMatchFact.PRIZE_BELOW_THE_DROPS
        if self.rules.split_keeps_one_fee and rest < self.entry_fee:
            return PlainMatchFact.PRIZE_BELOW_ONE_FEE
        shares = equal_shares(rest, self.in_order_for_odd_units())
        return {player: amount + shares[player] for player, amount in for_drops.items()}
