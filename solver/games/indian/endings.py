"""What an Indian deal could have cost, when groups, cards or a player's turns are not known."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from solver.deal import (
    MAY_BE_FIRST,
    Ending,
    Loser,
    NoWinner,
    OpenCharge,
    Outcome,
    PlayerResult,
    Seat,
    SeatCharge,
    Unknown,
)
from solver.errors import Illegal, Refusal
from solver.games.indian.settlement import (
    Charging,
    IndianCharge,
    losing_result,
    quitting_result,
    settle,
)
from solver.hand import Verdict, most_points, score
from solver.rules import Rules
from solver.table import Table


def endings(
    seats: Sequence[Seat], checked: Iterable[int], table: Table, *, drops: bool
) -> Iterator[Ending]:
    """Yield an ending for each ungrouped show that could have won, and one in which none did."""
    indexes = list(checked)
    shows = [seat for seat in seats if seat.outcome is Outcome.SHOW and seat.groups is None]
    unsure = [seat.id for seat in shows if seat.cards is None or not table.rules.auto_arrange]
    for valid in (*unsure, None):
        charging = _OpenCharging(drops, unsure, valid)
        try:
            yield Ending(settle(seats, indexes, table, charging))
        except (_CannotWin, Refusal):
            if valid is None:  # Otherwise it only shows that this show was not the winning one.
                raise
        except Illegal as illegal:
            shown = illegal.wrong_shows if isinstance(illegal, NoWinner) else ()
            if not shown and not (valid and illegal.message.code == "two_winners"):
                raise
            gone = [seat for seat in seats if seat.outcome not in _NOT_QUITTING]
            out = [*shown, *(charging.quitting(seat, table.rules) for seat in gone)]
            yield Ending.cut_short(out, illegal)


_NOT_QUITTING = (Outcome.SHOW, Outcome.IN_PLAY)


def charge_of(seat: Seat, table: Table) -> SeatCharge:
    """Return every charge that the seat has in some ending, with or without drops."""
    rules, charging = table.rules, _OpenCharging(True, [], None)
    if seat.outcome is Outcome.SHOW:
        has_cards = seat.groups is not None or seat.cards is not None
        may_win = not has_cards or charging.show(seat, table).basis is IndianCharge.VALID_SHOW
        possible = [0] if may_win else []
        if not may_win or seat.groups is None:
            possible.append(rules.wrong_show)
        return SeatCharge(frozenset(possible), may_win)
    if seat.is_in:
        results, possible = [charging.losing(seat, table)], [0]  # It may be the last player in.
    else:
        ways = (True,) if rules.max_score is None else (True, False)
        results = [_OpenCharging(drops, [], None).quitting(seat, rules) for drops in ways]
        possible = []
    for result in results:
        possible += result.open_charge.possible if result.open_charge else [result.points]
    return SeatCharge(frozenset(possible), tuple((r.points, r.open_charge) for r in results))


class _CannotWin(Exception):
    """No grouping makes a valid show of these cards."""


class _OpenCharging(Charging):
    """Charges each seat as usual, and says what else the seat could have paid."""

    def __init__(self, drops: bool, unsure: list[str], valid: str | None) -> None:
        super().__init__(drops)
        self.unsure, self.valid = unsure, valid

    def show(self, seat: Seat, table: Table) -> PlayerResult:
        if seat.id not in self.unsure:
            return super().show(seat, table)
        hand, unknown = None, Unknown.HAND
        if seat.cards is not None:
            result = super().show(seat, table)
            if result.basis is IndianCharge.WRONG_SHOW:
                if seat.id == self.valid:
                    raise _CannotWin
                return result
            hand, unknown = result.hand, Unknown.GROUPS
        points, basis = table.rules.wrong_show, IndianCharge.WRONG_SHOW
        if seat.id == self.valid:
            points, basis = 0, IndianCharge.VALID_SHOW
        charge = OpenCharge(seat.id, (unknown,), (points,), decides_winner=True)
        return PlayerResult(seat.id, points, basis, hand, open_charge=charge)

    def losing(self, seat: Seat, table: Table) -> PlayerResult:
        loser = Loser(seat.had_turn, seat.submitted)
        if seat.groups is None and seat.cards is None:
            result = losing_result(seat.id, 0, loser, table.rules)
        else:
            result = super().losing(seat, table)
        charge = open_loss(seat.id, result.hand, loser, table.rules)
        return result._replace(open_charge=charge) if charge else result

    def quitting(self, seat: Seat, rules: Rules) -> PlayerResult:
        if seat.first_turn is not None or seat.outcome not in MAY_BE_FIRST:
            return super().quitting(seat, rules)
        later, at_once = (
            quitting_result(seat._replace(first_turn=first_turn), rules, drops=self.drops)
            for first_turn in (False, True)
        )
        if later.points == at_once.points:
            return later
        prices = sorted((later.points, at_once.points))
        return later._replace(open_charge=OpenCharge(seat.id, (Unknown.FIRST_TURN,), tuple(prices)))


def open_loss(player: str, hand: Verdict | None, loser: Loser, rules: Rules) -> OpenCharge | None:
    """Return every charge that a losing hand could have, or None if there is only one."""
    is_grouped = hand is not None and hand.declared is not None
    if is_grouped and not rules.deal_show:
        return None
    least, most = (hand.score, hand.score) if hand else (0, most_points(rules.hand_size, rules))
    if hand and not is_grouped and not rules.auto_arrange:
        most = score(hand.table, (), tuple(hand.best.cards)).score
    turns = [loser.had_turn is not False]
    if rules.deal_show and loser.had_turn is None:
        turns.append(False)
    submissions = [loser.submitted is not False]
    if rules.unsubmitted_hand == "full_count" and loser.submitted is None and not is_grouped:
        submissions.append(False)

    spans = {}
    for way in map(Loser._make, product(turns, submissions)):
        # Cards that were never submitted are not scored as their player grouped them.
        scores = least, least if hand and not way.submitted else most
        low, high = (losing_result(player, each, way, rules).points for each in scores)
        spans[way] = range(low, high + 1)
    unknown = []
    if any(len(span) > 1 for span in spans.values()) or (rules.has_value_cards and not hand):
        unknown.append(Unknown.GROUPS if hand else Unknown.HAND)
    if any(span != spans.get(way._replace(had_turn=True), span) for way, span in spans.items()):
        unknown.append(Unknown.HAD_TURN)
    if any(span != spans.get(way._replace(submitted=True), span) for way, span in spans.items()):
        unknown.append(Unknown.SUBMITTED)
    possible = tuple(sorted(set().union(*spans.values())))
    return OpenCharge(player, tuple(unknown), possible) if unknown else None
