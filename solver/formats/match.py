"""A match as a fold over its events: the part that all formats have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Protocol

from solver.core.money import rake_on
from solver.core.pacing import paced
from solver.core.refusal import Reason, Refusal, Step, quoted, within
from solver.deal.ledger import Charge, Settlement
from solver.deal.seats import Deal, Seat, check_seated, check_seating, table_for
from solver.formats.events import (
    DealEvent,
    Event,
    Leave,
    Match,
    MatchState,
    Rejoin,
    Row,
    Split,
    Standing,
    State,
    Status,
)
from solver.rules import Rules

_GAME_OVER = Reason("game_over", "The game is over.")


class Settle(Protocol):
    def __call__(self, deal: Deal, rules: Rules, *, tie_breaker: bool) -> Settlement: ...


class Format(ABC):
    """Lives for one call of `play`. Only the frozen MatchState leaves it."""

    def __init__(self, match: Match, rules: Rules, settle: Settle) -> None:
        players = match.players
        check_seating(players, rules)
        self.match, self.rules, self._settle = match, rules, settle
        self.entry_fee = match.currency.exactly(match.entry_fee, "entry_fee")
        self.figures: dict[str, int] = {}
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
    def add_deal(self, winner: str | None, points: Mapping[str, int]) -> None: ...

    @abstractmethod
    def rejoin(self, player: str) -> None: ...

    @abstractmethod
    def split(self) -> Mapping[str, int] | Reason: ...

    @abstractmethod
    def after_event(self) -> None:
        """Do whatever the rules do by themselves, with two or more players in."""

    @abstractmethod
    def standing(self, player: str) -> Standing: ...

    @property
    def still_in(self) -> list[str]:
        return [player for player, state in self.states.items() if state is State.IN_PLAY]

    @property
    def prize(self) -> int:
        fees = self.entries * self.entry_fee
        return fees - rake_on(fees, self.match.rake_percent)

    def finish(self, payouts: Mapping[str, int]) -> None:
        self.status, self.payouts = Status.FINISHED, payouts

    def play(self) -> MatchState:
        for index, event in enumerate(paced(self.match.events)):
            with within("events", index):
                self._apply(index, event)
            if self.payouts is None and len(self.still_in) > 1:
                self.after_event()
            if self.payouts is None and len(self.still_in) == 1:
                self.finish({self.still_in[0]: self.prize})
        return MatchState(
            self.status,
            self.match.currency,
            self.prize,
            self.entries * self.entry_fee - self.prize,
            self.payouts,
            _GAME_OVER if self.payouts else self.split(),
            self.figures,
            tuple(self.scoreboard),
            tuple(map(self.standing, self.states)),
        )

    def _apply(self, index: int, event: Event) -> None:
        if isinstance(event, DealEvent):
            self._check_fields(event)
        if self.status is Status.FINISHED:
            raise Refusal(_GAME_OVER.code, "The game was over before this event.")
        match event:
            case DealEvent(players=seats) if seats is not None:
                self._judge(index, event, seats)
            case DealEvent(winner=str(winner), points=points) if points is not None:
                self._check_scored(winner, points)
                self._record(index, winner, points, None)
            case Rejoin(player=player):
                self._check_present(player, "player")
                self.rejoin(player)
            case Leave(player=player):
                self._check_present(player, "player")
                self.states[player] = State.LEFT
            case Split():
                if isinstance(offer := self.split(), Reason):
                    raise Refusal("split_not_allowed", offer.detail)
                self.finish(offer)

    def _check_fields(self, deal: DealEvent) -> None:
        either = "A deal has `winner` and `points`, or `wild_joker` and `players`"
        for name, given in (("winner", deal.winner), ("points", deal.points)):
            if given is not None and deal.players is not None:
                raise Refusal("contradictory_fields", f"{either}, not both.", name)
            if given is None and deal.players is None:
                raise Refusal("required", f"{either}.", name)
        if deal.players is not None:
            table_for(deal.players, deal, self.rules)

    def _judge(self, index: int, event: DealEvent, seats: tuple[Seat, ...]) -> None:
        places = [(seat.id, ("players", at, "id")) for at, seat in enumerate(seats)]
        self._check_dealt_in(places, "players")
        played = Deal(
            wild_joker=event.wild_joker, second_wild_joker=event.second_wild_joker, players=seats
        )
        deal = self._settle(played, self.rules, tie_breaker=self.status is Status.TIE_BREAKER)
        points = {line.id: line.points for line in deal.lines}
        self._record(index, deal.winner, points, {line.id: line.basis for line in deal.lines})

    def _record(
        self,
        index: int,
        winner: str | None,
        points: Mapping[str, int],
        basis: Mapping[str, Charge] | None,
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
            # An id given twice is the better clue, and the settlement reports it.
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
        if self.status is not Status.TIE_BREAKER and not rules.why_no_drops(len(self.still_in)):
            penalties |= {rules.first_drop, rules.middle_drop}
        most = rules.max_score or rules.hand_size * max(10, rules.ace_points)
        for player, path in losers:
            if not rules.min_loss <= points[player] <= most and points[player] not in penalties:
                detail = f"No deal costs {points[player]}: a hand costs {rules.min_loss} to {most}."
                raise Refusal("impossible_points", detail, *path)
