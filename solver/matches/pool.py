"""Pool: scores add up until one player is left, or the last few split the prize."""

from collections.abc import Iterator, Mapping

from solver.errors import Illegal
from solver.matches.events import Position, SplitEvent, Standing, State
from solver.matches.match import MatchInProgress
from solver.messages import N_, Message, Paragraph, PlayerName, Plural, Whom
from solver.money import equal_shares, net_of_rake


class PoolMatch(MatchInProgress):
    """A game of Pool, in which a player is out on reaching `pool_limit` points."""

    winner_collects = False
    pays_the_last_winner = True
    also_reads = (*MatchInProgress.also_reads, "first_drop")

    def begin(self) -> None:
        assert self.rules.pool_limit is not None  # Rules refuses a Pool without one.
        self.limit = self.rules.pool_limit
        self.rejoined: set[str] = set()  # Since the last deal.
        self.too_late: set[str] = set()  # To rejoin.

    def add_deal(self, winner: str | None, points: Mapping[str, int]) -> None:
        self.rejoined.clear()
        if self.rules.rejoin_at_once:
            self.too_late = self.states.keys() - self.still_in
        for player, lost in points.items():
            self.totals[player] += lost

    def put_out(self) -> None:
        for player in self.still_in:
            if self.totals[player] >= self.limit:
                self.states[player] = State.ELIMINATED

    def is_one_point_from_out(self, player: str) -> bool:
        return self.totals[player] == self.limit - 1

    def after_event(self) -> None:
        if not self.rules.auto_split or self._why_this_many_cannot_split():
            return
        if (least := self.rules.auto_split_score) is None:
            is_due = not any(map(self.drops_left, self.still_in))
        else:
            is_due = all(self.totals[player] >= least for player in self.still_in)
        if is_due:
            shares = self._shares(dict.fromkeys(self.still_in, 0))
            if not isinstance(shares, Message):
                self.finish(shares)

    def standing(self, player: str) -> Standing:
        score, drops = self.totals[player], self.drops_left(player)
        back = self._rejoin_score(player)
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
        if isinstance(score := self._rejoin_score(player), Message):
            raise Illegal(score)
        self.states[player], self.totals[player] = State.IN_PLAY, score
        self.entries[player] += 1
        self.rejoined.add(player)

    def _rejoin_score(self, player: str) -> int | Message:
        """The score at which the player may rejoin now, or why there is none."""
        below = self.rules.rejoin_below
        if self.states[player] is not State.ELIMINATED or self.payouts is not None:
            template = N_("Only an eliminated player can rejoin, and {player} is still in.")
            return Message(template, code="rejoin_not_allowed", player=PlayerName(player))
        if below is None:
            return Message("These rules allow no rejoining.", code="rejoin_not_allowed")
        if player in self.too_late:
            template = N_("A rejoin must come before the next deal, and {player} has missed one.")
            return Message(template, code="rejoin_not_allowed", player=PlayerName(player))
        # Judged on the end of the last deal, unless all who were in then have left since.
        judged = [other for other in self.still_in if other not in self.rejoined] or self.still_in
        highest = max((self.totals[other] for other in judged), default=0)
        if highest >= below:
            template = N_(
                "A rejoin needs every score still in to be below {below}, and one is {highest}."
            )
            return Message(template, code="rejoin_not_allowed", below=below, highest=highest)
        return highest + self.rules.rejoin_score_extra

    def split(self) -> Mapping[str, int] | Message:
        least, gap = self.rules.split_min_score, self.rules.split_max_drop_gap
        if least is None:
            return Message("These rules allow no split.", code="no_split_in_rules")
        if reason := self._why_this_many_cannot_split():
            return reason
        if (lowest := min(self.totals[player] for player in self.still_in)) < least:
            template = N_("A split needs every score to be at least {least}, and one is {lowest}.")
            return Message(template, code="score_too_low", least=least, lowest=lowest)
        drops = list(map(self.drops_left, self.still_in))
        fewest, most = min(drops), max(drops)
        if most - fewest > gap:
            template = N_(
                "Drops left may differ by {gap} at most, and run from {fewest} to {most}."
            )
            return Message(template, code="drop_gap_too_wide", gap=gap, fewest=fewest, most=most)
        value = self._drop_value()
        return self._shares({player: n * value for player, n in self._extra_drops().items()})

    def _extra_drops(self) -> dict[str, int]:
        fewest = min(map(self.drops_left, self.still_in))
        return {player: self.drops_left(player) - fewest for player in self.still_in}

    def _drop_value(self) -> int:
        if self.rules.split_drop_value == "net":
            return net_of_rake(self.entry_fee, self.match.rake)
        return self.entry_fee

    def explain_shares(self, shares: Mapping[str, int]) -> Iterator[Message]:
        extra, value, money = self._extra_drops(), self._drop_value(), self.match.currency.figure
        was_agreed = any(event.type == SplitEvent.name for event in self.other_events)
        if (self.payouts and not was_agreed) or not any(extra.values()):
            yield from super().explain_shares(shares)
            return
        total = sum(extra.values()) * value
        each_drop = N_("A split pays an entry fee, {value}, for each drop beyond the fewest.")
        if value != self.entry_fee:
            each_drop = N_(
                "A split pays an entry fee less its rake, {value}, for each drop beyond the fewest."
            )
        yield Paragraph(
            Message(
                "A player's drops left are the first drops, at {first_drop} each, that would keep "
                "the score below {limit}.",
                first_drop=self.rules.first_drop,
                limit=self.limit,
            ),
            Message(each_drop, value=money(value)),
            Message("That takes {total} from the prize.", total=money(total)),
        )
        yield self.shared_equally(self.prize - total, len(shares), is_an_offer=not was_agreed)
        for player, paid in shares.items():
            if not extra[player]:
                template = N_("For {whom}, with no extra drop, the share is {share}.")
                yield Message(template, whom=Whom(player), share=money(paid))
                continue
            yield Plural(
                "For {whom}, {n} extra drop is worth {value}. With a share of {share}, that "
                "makes {amount}.",
                "For {whom}, {n} extra drops are worth {value}. With a share of {share}, that "
                "makes {amount}.",
                extra[player],
                whom=Whom(player),
                value=money(extra[player] * value),
                share=money(paid - extra[player] * value),
                amount=money(paid),
            )

    def in_order_for_odd_units(self) -> list[str]:
        return sorted(self.still_in, key=self.totals.__getitem__)  # Stable: then by seat.

    def _why_this_many_cannot_split(self) -> Message | None:
        if len(self.states) < 3:
            template = N_("A split needs a table that began with three or more.")
            return Message(template, code="table_too_small")
        if self.rules.split_needs_elimination and len(self.still_in) == len(self.states) == 3:
            return Message("Three may split only if more than three began.", code="table_too_small")
        if len(self.still_in) > 3:
            template = N_("A split is for the last two or three, and {n} are in.")
            return Message(template, code="too_many_players", n=len(self.still_in))
        return None

    def _shares(self, for_drops: Mapping[str, int]) -> dict[str, int] | Message:
        if (rest := self.prize - sum(for_drops.values())) < 0:
            return Message("The prize cannot cover the drops left.", code="prize_too_small")
        if self.rules.split_keeps_one_fee and rest < self.entry_fee:
            return Message(
                "Less than one entry fee would be left to share.", code="prize_too_small"
            )
        shares = equal_shares(rest, self.in_order_for_odd_units())
        return {player: amount + shares[player] for player, amount in for_drops.items()}
