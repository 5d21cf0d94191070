"""An Indian deal: who won, what each of the others pays, and what value cards collect."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from solver.deal import (
    InAnyGame,
    Loser,
    Outcome,
    PlayerResult,
    Seat,
    Settlement,
    Transfer,
    cards_of,
    take_cards,
    winner_among,
    won_by,
)
from solver.errors import Refusal, quoted, within
from solver.facts import Fact
from solver.games.indian.facts import (
    DealShowAtMinimum,
    DealShowCapped,
    HoldsValueCards,
    IndianCharge,
    LossCapped,
    WonBySpecialShow,
)
from solver.games.indian.hand import judge_cards, judge_groups
from solver.hand import Verdict
from solver.money import in_proportion
from solver.rules import Rules
from solver.table import Shoe, Table


def show_result(player: str, show: Verdict) -> PlayerResult:
    """Return the result of a show: no points if it is valid, and `wrong_show` if not."""
    basis = IndianCharge.VALID_SHOW if show.valid else IndianCharge.WRONG_SHOW
    working = WonBySpecialShow(player, show.special_show) if show.special_show else None
    return PlayerResult(player, show.penalty, basis, show, working=working)


def losing_result(
    player: str, score: int, loser: Loser, rules: Rules, hand: Verdict | None = None
) -> PlayerResult:
    """Return what a player who is still in pays for a hand with this score when another wins."""
    if loser.submitted is False and rules.unsubmitted_hand == "full_count":
        return PlayerResult(player, rules.max_score or 0, IndianCharge.UNSUBMITTED, hand)
    if rules.deal_show and loser.had_turn is False:
        working: Fact | None = None
        points = score // 2
        if (cap := rules.deal_show_cap) is not None:
            points = min(score, cap)
            working = DealShowCapped(player, points, cap)
        if points < rules.min_loss:
            points, working = rules.min_loss, DealShowAtMinimum(player, rules.min_loss)
        return PlayerResult(player, points, IndianCharge.DEAL_SHOW, hand, working=working)
    if score < rules.min_loss:
        return PlayerResult(player, rules.min_loss, InAnyGame.MIN_LOSS, hand)
    return PlayerResult(player, score, IndianCharge.HAND_SCORE, hand)


def quitting_result(seat: Seat, rules: Rules, *, drops: bool) -> PlayerResult:
    """Return the charge for a player who dropped, left, or missed too many turns."""
    # The first penalty that the rules set applies. With none, it costs what a drop would.
    for_leaving = rules.leave_penalty, IndianCharge.LEFT
    penalties: list[tuple[int | None, IndianCharge]] = []
    match seat.outcome, seat.first_turn:
        case Outcome.DROP, None:
            detail = "Say which kind of drop it was: send first_turn, or first_drop or middle_drop."
            raise Refusal("required", detail, "first_turn")
        case (Outcome.FIRST_DROP, _) | (Outcome.DROP, True):
            as_drop = rules.first_drop, IndianCharge.FIRST_DROP
        case Outcome.LEFT_TABLE, True:
            penalties = [(rules.leave_first_turn_penalty, IndianCharge.LEFT_AT_ONCE)]
            if not drops:  # No first drop is open to the player, so this is leaving like any other.
                penalties.append(for_leaving)
            as_drop = rules.first_drop, IndianCharge.LEFT_AS_FIRST_DROP
        case Outcome.LEFT_TABLE, _:
            penalties = [for_leaving]
            as_drop = rules.middle_drop, IndianCharge.LEFT_AS_MIDDLE_DROP
        case Outcome.MISSED_TURNS, never_drew:
            if never_drew:
                penalties = [(rules.missed_from_start_penalty, IndianCharge.MISSED_FROM_START)]
            penalties.append((rules.missed_turns_penalty, IndianCharge.MISSED))
            as_drop = rules.middle_drop, IndianCharge.MISSED_TURNS
        case _:
            as_drop = rules.middle_drop, IndianCharge.MIDDLE_DROP
    for points, basis in penalties:
        if points is not None:
            return PlayerResult(seat.id, points, basis)
    if drops:
        return PlayerResult(seat.id, *as_drop)
    assert rules.max_score is not None  # Rules refuses a game with neither drops nor a cap.
    return PlayerResult(seat.id, rules.max_score, IndianCharge.OUT_WITHOUT_DROPS)


def with_value_cards(deal: Settlement, rules: Rules) -> Settlement:
    """Return the deal with transfers added for value cards and for losses above the cap."""
    if not rules.neighbour_jokers and rules.max_total_loss is None:
        return deal
    # Only those who dropped or went have no hand.
    still_in = [
        result.id
        for result in deal.results
        if result.hand and result.basis is not IndianCharge.WRONG_SHOW
    ]
    results = tuple(
        result._replace(value=result.hand.value)
        if result.hand and result.id in still_in
        else result
        for result in deal.results
    )
    for_value = [
        Transfer(payer.id, payee.id, payee.value, IndianCharge.VALUE_CARDS)
        for payee in results
        for payer in results
        if payee.value and payer is not payee and payer.id in still_in
    ]
    deal = replace(deal, results=results, transfers=(*deal.transfers, *for_value))
    if rules.max_total_loss is None or deal.winner is None:
        return deal
    return replace(deal, transfers=(*deal.transfers, *_forgiven(deal.nets, rules.max_total_loss)))


def explain_value_cards(deal: Settlement) -> Iterator[Fact]:
    """Yield who collects for which cards, and whose loss was capped."""
    for result in deal.results:
        if (hand := result.hand) and result.value:
            cards = sorted(card for card in hand.best.cards if card in hand.table.value_cards)
            yield HoldsValueCards(result.id, tuple(cards), result.value)
    for payer, payee, points, basis in deal.transfers:
        if payee is not None and basis is IndianCharge.LOSS_CAP:
            yield LossCapped(payee, payer, points)


def _forgiven(nets: dict[str, int], cap: int) -> Iterator[Transfer]:
    """Yield transfers that return any loss above the cap, from net gainers in proportion."""
    beyond = {player: -net - cap for player, net in nets.items() if -net > cap}
    gains = {player: net for player, net in nets.items() if net > 0}
    for gainer, share in in_proportion(sum(beyond.values()), gains).items():
        for loser in beyond:
            if points := min(share, beyond[loser]):
                yield Transfer(gainer, loser, points, IndianCharge.LOSS_CAP)
                share, beyond[loser] = share - points, beyond[loser] - points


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
