"""Works out a match's rejoins, leavers and end, when only its deals and payouts were kept.

It follows the platform's own scores, since those are what the players saw. Where a part of the
match may be missing, it gives no events, so that nobody is blamed for that part.
"""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from itertools import permutations
from typing import Literal, NamedTuple

from solver.errors import Illegal
from solver.games import start_match
from solver.matches.events import (
    DealEvent,
    Event,
    LeaveEvent,
    Match,
    RejoinEvent,
    Ruled,
    ScoredDeal,
    SplitEvent,
    State,
    Status,
    VoidEvent,
)
from solver.matches.match import MatchInProgress
from solver.messages import Message
from solver.pacing import paced
from solver.rules import Rules

_MOST_IN_A_SPLIT = 3


class Told(NamedTuple):
    """What is known of a match, beside its deals."""

    payouts: Mapping[str, int]
    states: Mapping[str, str]  # By player: `left`, `eliminated` or `void`.
    rejoined: Sequence[Collection[str]] | None  # For each deal, those who came back for it.
    is_numbered: bool  # The deals' numbers show that none is missing before the last.
    may_be_cut: bool  # The export ends so soon after the last deal that more may have followed.
    was_not_cut: bool  # The export goes on long after it.


class _Incomplete(Exception):
    """Some deal, seat or event may be missing."""


def all_events(match: Match, rules: Rules, told: Told) -> tuple[tuple[Event, ...], bool] | None:
    """Return the match's deals with the events between them, and whether it is over.

    Return None if some events may be missing.
    """
    books = _Books(match, rules, told)
    try:
        books.follow()
    except _Incomplete:
        return None
    return tuple(books.events), books.scores.payouts is not None


class _Books:
    """A match as the platform scored it, and the events that it has been found to have."""

    def __init__(self, match: Match, rules: Rules, told: Told) -> None:
        self.scores, self.told = start_match(match, rules), told
        self.deals = [event for event in match.events if isinstance(event, DealEvent)]
        self.paid = {player: amount for player, amount in told.payouts.items() if amount}
        self.events: list[Event] = []

    def follow(self) -> None:
        if not self.deals or set(self.deals[0].dealt_in) != set(self.scores.still_in):
            raise _Incomplete
        began_here = self.told.is_numbered or self._totals_start_afresh()
        for place, deal in enumerate(paced(self.deals)):
            self._add(self._in_the_likeliest_order(self._events_before(place), deal))
            _seat(self.scores, deal.dealt_in)
            _enter_as_ruled(self.scores, deal)
            self.events.append(deal)
        has_all_deals = self._add_the_end() if self.scores.payouts is None else True
        stopped_early = any(isinstance(event, LeaveEvent | SplitEvent) for event in self.events)
        is_overpaid = sum(self.paid.values()) > self.scores.prize
        if stopped_early and not began_here:
            raise _Incomplete
        if is_overpaid and (not began_here or not has_all_deals or self._may_hold_unseen_fees()):
            raise _Incomplete

    def _totals_start_afresh(self) -> bool:
        first, fresh = self.deals[0], _copy_of(self.scores)
        if not (totals := first.ruled and first.ruled.totals):
            return False
        _enter_as_ruled(fresh, first, with_totals=False)
        if not totals.items() <= fresh.totals.items():
            raise _Incomplete
        return True

    def _may_hold_unseen_fees(self) -> bool:
        """Whether the payouts may hold the fee of an entry or a rejoin that led to no deal."""
        scores, last_seated = self.scores, self.deals[-1].dealt_in
        out = [player for player, state in scores.states.items() if state is State.ELIMINATED]
        if isinstance(self.events[-1], DealEvent):  # It ended before its own losers could rejoin.
            out = [player for player in out if player not in last_seated]
        may_rejoin = out if scores.rules.rejoin_below else []
        due = scores.payouts or {}
        if any(self.told.states.get(player) == "left" for player in may_rejoin):
            return True
        if scores.status is Status.VOID:
            return any(self.paid.get(player, 0) > due.get(player, 0) for player in may_rejoin)
        lists_every_entrant = self.told.payouts.keys() == scores.states.keys()
        has_a_free_seat = len(scores.states) < scores.rules.max_players
        has_one_more = sum(self.paid.values()) == scores.less_rake(scores.fees + scores.entry_fee)
        return has_one_more and (bool(may_rejoin) or (has_a_free_seat and not lists_every_entrant))

    def _add(self, events: Sequence[Event]) -> None:
        self.events += events
        _play(self.scores, events)

    def _events_before(self, place: int) -> list[Event]:
        seated, still_in = self.deals[place].dealt_in, self.scores.still_in
        events: list[Event] = [
            LeaveEvent(player=player, state=self._why_gone(player, place))
            for player in still_in
            if player not in seated
        ]
        for player in seated if place else ():
            if self.told.rejoined is None:
                came_back = player not in still_in and bool(self.scores.rules.pool_limit)
            else:
                came_back = player in self.told.rejoined[place]
            if came_back and player in still_in:
                events.append(LeaveEvent(player=player, state="eliminated"))
            if came_back:
                events.append(RejoinEvent(player=player))
        return events

    def _why_gone(self, player: str, place: int) -> Literal["left", "eliminated", "unknown"]:
        for later in range(place, len(self.deals)):
            if player in self.deals[later].dealt_in:
                if self.told.rejoined and player in self.told.rejoined[later]:
                    return "eliminated"
                raise _Incomplete  # The player's row is missing from a deal.
        state = self.told.states.get(player)
        return "left" if state == "left" else "eliminated" if state == "eliminated" else "unknown"

    def _in_the_likeliest_order(self, events: list[Event], deal: DealEvent) -> Sequence[Event]:
        """A rejoin's score depends on whether another player left before it or after it."""
        leavers = [event.state for event in events if isinstance(event, LeaveEvent)]
        if len(leavers) in (0, len(events)) or "eliminated" in leavers:
            return events
        stated = (deal.ruled or Ruled()).totals or {}
        by_totals: dict[tuple[int, ...], Sequence[Event]] = {}
        for order in permutations(events):
            if _play(scores := _copy_of(self.scores), order):
                _enter_as_ruled(scores, deal, with_totals=False)
                if stated and stated.items() <= scores.totals.items():
                    return order
                by_totals.setdefault(tuple(scores.totals.values()), order)
        if len(by_totals) > 1:
            raise _Incomplete
        return next(iter(by_totals.values()), events)

    def _add_the_end(self) -> bool:
        """Add what ended a match that its deals did not. Return False if more deals may have."""
        told, scores, leavers = self.told, self.scores, self._last_leavers()
        is_void = "void" in told.states.values()
        if not (self.paid or is_void):
            if not told.may_be_cut:
                self._add([each for each in leavers if each.state != "unknown"])
            return False
        pays_one_who_is_out = not self.paid.keys() <= set(scores.still_in)
        if is_void or pays_one_who_is_out:
            leavers = [each for each in leavers if each.state == "left"]
        self._add(leavers)
        is_certain = all(each.state != "unknown" for each in leavers)
        if scores.payouts is not None and pays_one_who_is_out and scores.rules.rejoin_below:
            raise _Incomplete  # That player may have rejoined before the last one left.
        if scores.payouts is not None or any(each.state == "eliminated" for each in leavers):
            return is_certain
        if self.paid == scores.if_called_off() or (is_void and not told.may_be_cut):
            self._add([VoidEvent()])
        elif is_certain and not is_void and self._looks_like_a_split():
            self._add([SplitEvent()])
        else:
            raise _Incomplete
        return True

    def _looks_like_a_split(self) -> bool:
        scores = self.scores
        if self.paid.keys() != set(scores.still_in) or len(self.paid) > _MOST_IN_A_SPLIT:
            return False
        shares = scores.split()
        if self.told.may_be_cut:  # Other shares may be right after more deals.
            return shares == self.paid
        if isinstance(shares, Message):
            # Without the fee, a split that is forbidden cannot be told from a call-off.
            return bool(scores.rules.pool_limit and scores.entry_fee)

        def distance(due: Mapping[str, int]) -> int:
            return sum(abs(self.paid.get(p, 0) - due.get(p, 0)) for p in scores.states)

        return distance(shares) <= distance(scores.if_called_off())

    def _last_leavers(self) -> list[LeaveEvent]:
        """Return those who were still in after the last deal, and had no part in the end."""
        told, leavers = self.told, []
        for player in self.scores.still_in:
            state = self._why_gone(player, len(self.deals))
            if state == "eliminated":
                is_one_short = self.scores.is_one_point_from_out(player)
                is_shown = told.was_not_cut or (is_one_short and not told.may_be_cut)
                state = "eliminated" if is_shown else "unknown"
            if player not in self.paid or state == "left":
                leavers.append(LeaveEvent(player=player, state=state))
        return leavers


def _copy_of(scores: MatchInProgress) -> MatchInProgress:
    twin = copy(scores)
    for name, value in vars(scores).items():
        if isinstance(value, dict | list | set):
            setattr(twin, name, copy(value))
    return twin


def _play(scores: MatchInProgress, events: Sequence[Event]) -> bool:
    """Return whether the rules allow all the events. The audit says why they do not."""
    try:
        for event in events:
            scores.step(0, event)
    except Illegal:
        return False
    return True


def _seat(scores: MatchInProgress, players: Collection[str]) -> None:
    """Go on with the players whom the platform dealt in, whatever the rules say."""
    if scores.payouts is not None:
        scores.status, scores.payouts = Status.IN_PROGRESS, None
    for player in set(scores.still_in).difference(players):
        scores.states[player] = State.ELIMINATED
    scores.states.update(dict.fromkeys(players, State.IN_PLAY))


def _enter_as_ruled(scores: MatchInProgress, deal: DealEvent, *, with_totals: bool = True) -> None:
    ruled, players = deal.ruled or Ruled(), deal.dealt_in
    stated, totals = ruled.points or {}, ruled.totals or {}
    points = {player: stated.get(player, 0) for player in players}
    uncharged = [player for player in players if not points[player]]
    winner = ruled.winner or (uncharged[0] if len(uncharged) == 1 else None)
    is_scored = set(players) <= {winner, *stated, *totals}
    lacks_a_winner = winner is None and scores.winner_collects and not scores.may_have_no_winner
    if not deal.void and (lacks_a_winner or not is_scored):
        raise _Incomplete
    scores.enter(0, ScoredDeal(winner, points, deal.void, None), totals if with_totals else None)
