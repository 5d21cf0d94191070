"""An Indian deal: who won, and what each of the others pays."""

from collections.abc import Iterable, Mapping, Sequence

from solver.core.refusal import Refusal, quoted, within
from solver.deal.ledger import PlayerResult, Settlement, won_by
from solver.deal.seats import Loser, Outcome, Seat, cards_of, take_cards
from solver.deal.winner import InAnyGame, winner_among
from solver.games.indian.facts import IndianCharge
from solver.games.indian.hand import judge_cards, judge_groups
from solver.games.indian.prices import losing_result, quitting_result, show_result
from solver.games.indian.values import with_value_cards
from solver.hand.shoe import Shoe
from solver.hand.table import Table
from solver.hand.verdict import Verdict
from solver.rules import Rules


class Charging:
    """How each seat is charged, in a deal that allows `drops` or does not."""

    def __init__(self, drops: bool) -> None:
        self.drops = drops

    def show(self, seat: Seat, table: Table) -> PlayerResult:
        """Return the result of a player who showed."""
        return show_result(seat.id, _judge(seat, table))

    def losing(self, seat: Seat, table: Table) -> PlayerResult:
        """Return the result of a player who was still in when another won."""
        hand, loser = _judge(seat, table), Loser(seat.had_turn, seat.submitted)
        return losing_result(seat.id, hand.score, loser, table.rules, hand)

    def quitting(self, seat: Seat, rules: Rules) -> PlayerResult:
        """Return the result of a player who dropped, left, or missed too many turns."""
        return quitting_result(seat, rules, drops=self.drops)


def settle(
    seats: Sequence[Seat], checked: Iterable[int], table: Table, charging: Charging
) -> Settlement:
    """Return the settlement in points. `checked` yields each seat's index once it is validated."""
    shows: dict[str, PlayerResult] = {}
    for index in checked:
        if (seat := seats[index]).outcome is Outcome.SHOW:
            with within("players", index):
                shows[seat.id] = charging.show(seat, _as_seen_by(seat, table))
    winner = _winner(seats, shows, table)
    if winner and winner.second_joker_open is False:
        _check_none_saw_it_open(seats)
        table = table.before_second_joker()

    results, still_held = [], Shoe(table.rules)
    for index, seat in enumerate(seats):
        with within("players", index):
            if table.rules.reshuffle_dropped_hands and (seat is winner or seat.is_in):
                take_cards(seat, still_held)
            if seat.id in shows:
                results.append(shows[seat.id])
            elif not seat.is_in:
                results.append(charging.quitting(seat, table.rules))
            elif winner is None or seat is winner:
                basis = InAnyGame.LAST_PLAYER_IN if winner else IndianCharge.DEAL_ENDED
                hand = _judge(seat, table) if seat.groups or seat.cards else None
                results.append(PlayerResult(seat.id, 0, basis, hand))
            else:
                results.append(charging.losing(seat, table))
    return with_value_cards(won_by(winner.id if winner else None, results), table.rules)


def _winner(seats: Sequence[Seat], shows: Mapping[str, PlayerResult], table: Table) -> Seat | None:
    wrong = {
        name: result for name, result in shows.items() if result.basis is IndianCharge.WRONG_SHOW
    }
    if wrong and table.rules.wrong_show_ends_deal:
        for index, seat in enumerate(seats):
            if seat.id in shows and seat.id != (first := next(iter(wrong))):
                detail = f"The wrong show by {quoted(first)} ends the deal, so nobody else shows."
                raise Refusal("contradictory_fields", detail, "players", index, "outcome")
        if any(seat.is_in for seat in seats):
            return None
    valid = [seat for seat in seats if seat.id in shows and seat.id not in wrong]
    return winner_among(seats, valid, tuple(wrong.values()))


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
