"""A game as a fold over its events: the part that Pool and Deals have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from solver.melds import Reason
from solver.refusal import Refusal, Step, quoted, within
from solver.rules import Rules
from solver.settlement.deal import Charge, settle_deal
from solver.settlement.events import (
    Event,
    GameState,
    Leave,
    PlayedDeal,
    Rejoin,
    Row,
    ScoredDeal,
    Split,
    Standing,
    State,
    Status,
)
from solver.settlement.money import Currency, rake_on
from solver.settlement.seats import check_seated, check_seating, why_no_drops

_GAME_OVER = Reason("game_over", "The game is over.")


class Game(ABC):
    """Lives for one call of `play`. Only the frozen GameState leaves it."""

    deals: int | None = None

    def __init__(
        self,
        players: Sequence[str],
        rules: Rules,
        entry_fee: Decimal,
        rake_percent: Decimal,
        currency: Currency,
    ) -> None:
        check_seating(players, rules)
        self.rules, self.rake_percent, self.currency = rules, rake_percent, currency
        self.entry_fee = currency.exactly(entry_fee, "entry_fee")
        self.entries = len(players)
        self.states = dict.fromkeys(players, State.IN_PLAY)
        self.totals = dict.fromkeys(players, 0)
        self.status = Status.IN_PROGRESS
        self.payouts: Mapping[str, int] | None = None
        self.scoreboard: list[Row] = []
        self.begin()

    @abstractmethod
    def begin(self) -> None: ...

    @abstractmethod
    def add_deal(self, winner: str, points: Mapping[str, int]) -> None: ...

    @abstractmethod
    def rejoin(self, player: str) -> None: ...

    @abstractmethod
    def split(self) -> Mapping[str, int] | Reason: ...

    @abstractmethod
    def after_event(self) -> None:
        """Do whatever the rules do by themselves, with two or more players in."""

    def standing(self, player: str) -> Standing:
        return Standing(player, self.states[player], self.totals[player])

    @property
    def still_in(self) -> list[str]:
        return [player for player, state in self.states.items() if state is State.IN_PLAY]

    @property
    def prize(self) -> int:
        fees = self.entries * self.entry_fee
        return fees - rake_on(fees, self.rake_percent)

    def finish(self, payouts: Mapping[str, int]) -> None:
        self.status, self.payouts = Status.FINISHED, payouts

    def play(self, events: Iterable[Event]) -> GameState:
        for index, event in enumerate(events):
            with within("events", index):
                self._apply(index, event)
            if self.payouts is None and len(self.still_in) > 1:
                self.after_event()
            if self.payouts is None and len(self.still_in) == 1:
                self.finish({self.still_in[0]: self.prize})
        return GameState(
            self.status,
            self.currency,
            self.prize,
            self.entries * self.entry_fee - self.prize,
            self.payouts,
            _GAME_OVER if self.payouts else self.split(),
            tuple(self.scoreboard),
            tuple(map(self.standing, self.states)),
            self.deals,
        )

    def _apply(self, index: int, event: Event) -> None:
        if self.status is Status.FINISHED:
            raise Refusal(_GAME_OVER.code, "The game was over before this event.")
        match event:
            case ScoredDeal(winner, points):
                self._check_scored(winner, points)
                self._record(index, winner, points, None)
            case PlayedDeal(seats, table):
                places = [(seat.id, ("players", at, "id")) for at, seat in enumerate(seats)]
                self._check_dealt_in(places, "players")
                deal = settle_deal(seats, table, tie_breaker=self.status is Status.TIE_BREAKER)
                basis = {line.id: line.basis for line in deal.lines}
                self._record(index, deal.winner, {ln.id: ln.points for ln in deal.lines}, basis)
            case Rejoin(player):
                self._check_present(player, "player")
                self.rejoin(player)
            case Leave(player):
                self._check_present(player, "player")
                self.states[player] = State.LEFT
            case Split():
                if isinstance(offer := self.split(), Reason):
                    raise Refusal("split_not_allowed", offer.detail)
                self.finish(offer)

    def _record(
        self, index: int, winner: str, points: Mapping[str, int], basis: Mapping[str, Charge] | None
    ) -> None:
        points = {player: points.get(player, 0) for player in self.still_in}
        self.add_deal(winner, points)
        totals = {player: self.totals[player] for player in points}
        self.scoreboard.append(Row(index, winner, points, totals, basis))

    def _check_present(self, player: str, *path: Step) -> None:
        check_seated(player, self.states, *path)
        if self.states[player] is State.LEFT:
            raise Refusal("player_out", f"{quoted(player)} has left the game for good.", *path)

    def _check_dealt_in(self, places: Sequence[tuple[str, tuple[Step, ...]]], field: str) -> None:
        for player, path in places:
            self._check_present(player, *path)
            if self.states[player] is State.ELIMINATED:
                detail = f"{quoted(player)} is eliminated, and has no part in this deal."
                raise Refusal("player_out", detail, *path)
        named = [player for player, _ in places]
        for player in self.still_in:
            # An id given twice is the better clue, and settle_deal reports it.
            if player not in named and len(set(named)) == len(named):
                detail = f"{quoted(player)} is in the game, but missing from this deal."
                raise Refusal("missing_player", detail, field)

    def _check_scored(self, winner: str, points: Mapping[str, int]) -> None:
        losers = [(player, ("points", player)) for player in points if player != winner]
        self._check_dealt_in([(winner, ("winner",)), *losers], "points")
        if points.get(winner):
            raise Refusal("impossible_points", "The winner of a deal scores 0.", "points", winner)
        rules = self.rules
        penalties = {rules.wrong_show}
        if self.status is not Status.TIE_BREAKER and not why_no_drops(rules, len(self.still_in)):
            penalties |= {rules.first_drop, rules.middle_drop}
        most = rules.max_score or rules.hand_size * max(10, rules.ace_points)
        for player, path in losers:
            if not rules.min_loss <= points[player] <= most and points[player] not in penalties:
                detail = f"No deal costs {points[player]}: a hand costs {rules.min_loss} to {most}."
                raise Refusal("impossible_points", detail, *path)
