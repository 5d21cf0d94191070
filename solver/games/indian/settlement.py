"""An Indian deal: who won, what each of the others pays, and by which rule."""

from collections.abc import Iterable, Sequence

from solver.core.refusal import Refusal, within
from solver.deal.ledger import Charge, Line, Settlement, won_by
from solver.deal.seats import Outcome, Seat, cards_of
from solver.deal.winner import InAnyGame, winner_among
from solver.games.indian.hand import judge_cards, judge_groups
from solver.hand.table import Table
from solver.hand.verdict import Verdict
from solver.rules import Rules


class IndianCharge(Charge):
    VALID_SHOW = "valid_show", "{who} wins with a valid show.", True
    WRONG_SHOW = "wrong_show", "{who} pays {points} for a wrong show.", True
    HAND_SCORE = "hand_score", "{who} pays {points} for the hand."
    DEAL_SHOW = "deal_show", "{who} never had a turn, and so pays half: {points}."
    FIRST_DROP = (
        "first_drop",
        "{who} dropped before drawing or ending a turn: a first drop, {points}.",
    )
    MIDDLE_DROP = (
        "middle_drop",
        "{who} dropped after drawing or ending a turn: a middle drop, {points}.",
    )
    MISSED_TURNS = "missed_turns", "{who} missed too many turns in a row: a middle drop, {points}."
    LEFT_AS_FIRST_DROP = "left_as_first_drop", "{who} left before playing: a first drop, {points}."
    LEFT_AS_MIDDLE_DROP = "left_as_middle_drop", "{who} left during play: a middle drop, {points}."
    OUT_WITHOUT_DROPS = (
        "out_without_drops",
        "{who} quit a deal that has no drops, and pays the full {points}.",
    )


def settle(
    seats: Sequence[Seat], checked: Iterable[int], table: Table, *, drops: bool
) -> Settlement:
    shows: dict[str, Line] = {}
    for index in checked:
        if (seat := seats[index]).outcome is Outcome.SHOW:
            with within("players", index):
                shows[seat.id] = show_line(seat.id, _judge(seat, _as_seen_by(seat, table)))
    wrong = {name: line for name, line in shows.items() if line.basis is IndianCharge.WRONG_SHOW}
    valid = [seat for seat in seats if seat.id in shows.keys() - wrong]
    winner = winner_among(seats, valid, list(wrong.values()))
    if winner.second_joker_open is False:
        _check_none_saw_it_open(seats)
        table = table.before_second_joker()

    lines = []
    for index, seat in enumerate(seats):
        with within("players", index):
            if seat.id in shows:
                lines.append(shows[seat.id])
            elif seat is winner:
                hand = _judge(seat, table) if seat.groups or seat.cards else None
                lines.append(Line(seat.id, 0, InAnyGame.LAST_PLAYER_IN, hand))
            elif seat.outcome is Outcome.IN_PLAY:
                lines.append(losing_line(seat.id, _judge(seat, table), had_turn=seat.had_turn))
            else:
                lines.append(Line(seat.id, *price_of_quitting(seat, table.rules, drops=drops)))
    return won_by(winner.id, lines)


def show_line(player: str, show: Verdict) -> Line:
    basis = IndianCharge.VALID_SHOW if show.valid else IndianCharge.WRONG_SHOW
    return Line(player, show.penalty, basis, show)


def losing_line(player: str, hand: Verdict, *, had_turn: bool = True) -> Line:
    """What a player who is still in pays for the cards."""
    rules = hand.table.rules
    if rules.deal_show and not had_turn:
        if hand.score // 2 >= rules.min_loss:
            return Line(player, hand.score // 2, IndianCharge.DEAL_SHOW, hand)
        told = "{who} never had a turn, but pays {points}, the least that a loser pays."
        return Line(player, rules.min_loss, IndianCharge.DEAL_SHOW, hand, told=told)
    if hand.score < rules.min_loss:
        return Line(player, rules.min_loss, InAnyGame.MIN_LOSS, hand)
    return Line(player, hand.score, IndianCharge.HAND_SCORE, hand)


def price_of_quitting(seat: Seat, rules: Rules, *, drops: bool) -> tuple[int, Charge]:
    """For a player who dropped, left, or missed too many turns."""
    if not drops:
        assert rules.max_score is not None  # Rules refuses a game with neither drops nor a cap.
        return rules.max_score, IndianCharge.OUT_WITHOUT_DROPS
    match seat.outcome:
        case Outcome.FIRST_DROP:
            return rules.first_drop, IndianCharge.FIRST_DROP
        case Outcome.LEFT_TABLE if seat.first_turn:
            return rules.first_drop, IndianCharge.LEFT_AS_FIRST_DROP
        case Outcome.LEFT_TABLE:
            return rules.middle_drop, IndianCharge.LEFT_AS_MIDDLE_DROP
        case Outcome.MISSED_TURNS:
            return rules.middle_drop, IndianCharge.MISSED_TURNS
    return rules.middle_drop, IndianCharge.MIDDLE_DROP


def _as_seen_by(seat: Seat, table: Table) -> Table:
    return table.before_second_joker() if seat.second_joker_open is False else table


def _check_none_saw_it_open(seats: Sequence[Seat]) -> None:
    for index, seat in enumerate(seats):
        if seat.second_joker_open:
            detail = "The winning show came before the second joker opened, so this one did too."
            raise Refusal("contradictory_fields", detail, "players", index, "second_joker_open")


def _judge(seat: Seat, table: Table) -> Verdict:
    if seat.groups is not None:
        return judge_groups(seat.groups, table)
    return judge_cards(cards_of(seat), table, may_discard=False)
