"""An Indian deal: who won, what each of the others pays, and what value cards collect."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from solver.cards import in_a_row
from solver.deal import (
    Charge,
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
from solver.games.indian.hand import judge_cards, judge_groups
from solver.hand import Verdict
from solver.messages import N_, Listed, Message, Plural, Points, Who, Whom
from solver.money import in_proportion
from solver.rules import Rules
from solver.table import Shoe, Table


class IndianCharge(Charge):
    VALID_SHOW = "valid_show", N_("{who} wins with a valid show."), True
    WRONG_SHOW = "wrong_show", N_("{who} pays {points} for a wrong show."), True
    HAND_SCORE = "hand_score", N_("{who} pays {points} for the hand.")
    DEAL_SHOW = "deal_show", N_("{who} never had a turn, and so pays half: {points}.")
    UNSUBMITTED = "unsubmitted_hand", N_("{who} submitted no groups, and pays the full {points}.")
    DEAL_ENDED = "deal_ended", N_("{who} pays nothing, as a wrong show ended the deal.")
    FIRST_DROP = (
        "first_drop",
        N_("{who} dropped before drawing or ending a turn: a first drop, {points}."),
    )
    MIDDLE_DROP = (
        "middle_drop",
        N_("{who} dropped after drawing or ending a turn: a middle drop, {points}."),
    )
    MISSED_TURNS = (
        "missed_turns",
        N_("{who} missed too many turns in a row: a middle drop, {points}."),
    )
    LEFT_AS_FIRST_DROP = (
        "left_as_first_drop",
        N_("{who} left before playing: a first drop, {points}."),
    )
    LEFT_AS_MIDDLE_DROP = (
        "left_as_middle_drop",
        N_("{who} left during play: a middle drop, {points}."),
    )
    OUT_WITHOUT_DROPS = (
        "out_without_drops",
        N_("{who} quit a deal that has no drops, and pays the full {points}."),
    )
    # Of transfers, and not of a player's own points.
    VALUE_CARDS = "value_cards"
    LOSS_CAP = "max_total_loss"
    # Each of these has the name of the setting that prices it.
    LEFT = "leave_penalty", N_("{who} left the table, which costs {points}.")
    LEFT_AT_ONCE = (
        "leave_first_turn_penalty",
        N_("{who} left before playing, which costs {points}."),
    )
    MISSED = (
        "missed_turns_penalty",
        N_("{who} missed too many turns in a row, which costs {points}."),
    )
    MISSED_FROM_START = (
        "missed_from_start_penalty",
        N_("{who} missed every turn and never drew, which costs {points}."),
    )


_SPECIAL_SHOWS = {
    "tunnelas": Message("a special show of tunnelas"),
    "dublees": Message("a special show of dublees"),
    "jokers": Message("a special show of jokers"),
    "marriages": Message("a special show of marriages"),
}


def show_result(player: str, show: Verdict) -> PlayerResult:
    """Return the result of a show: no points if it is valid, and `wrong_show` if not."""
    basis = IndianCharge.VALID_SHOW if show.valid else IndianCharge.WRONG_SHOW
    if not show.special_show:
        return PlayerResult(player, show.penalty, basis, show)
    won = Message(
        "{who} wins with {show}.", who=Who(player), show=_SPECIAL_SHOWS[show.special_show]
    )
    return PlayerResult(player, show.penalty, basis, show, working=(won,))


def losing_result(
    player: str, score: int, loser: Loser, rules: Rules, hand: Verdict | None = None
) -> PlayerResult:
    """Return what a player who is still in pays for a hand with this score when another wins."""
    if loser.submitted is False and rules.unsubmitted_hand == "full_count":
        return PlayerResult(player, rules.max_score or 0, IndianCharge.UNSUBMITTED, hand)
    if rules.deal_show and loser.had_turn is False:
        points, template = score // 2, IndianCharge.DEAL_SHOW.template
        if (cap := rules.deal_show_cap) is not None:
            points = min(score, cap)
            template = N_("{who} never had a turn, and so pays the hand up to {cap}: {points}.")
        if points < rules.min_loss:
            points = rules.min_loss
            template = N_("{who} never had a turn, but pays {points}, the least that a loser pays.")
        working = Message(template, who=Who(player), cap=cap, points=Points(points))
        return PlayerResult(player, points, IndianCharge.DEAL_SHOW, hand, working=(working,))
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
    deal = deal._replace(results=results, transfers=(*deal.transfers, *for_value))
    if rules.max_total_loss is None or deal.winner is None:
        return deal
    refunds = _refunds_above_the_cap(deal.nets, rules.max_total_loss)
    return deal._replace(transfers=(*deal.transfers, *refunds))


def explain_value_cards(deal: Settlement) -> Iterator[Message]:
    """Yield who collects for which cards, and whose loss was capped."""
    for result in deal.results:
        if (hand := result.hand) and result.value:
            cards = sorted(card for card in hand.cards if card in hand.table.value_cards)
            yield Message(
                "{who} holds the value cards {cards}, and collects {points} from each other "
                "player who was still in.",
                who=Who(result.id),
                cards=in_a_row(cards),
                points=Points(result.value),
            )
    for payer, payee, points, basis in deal.transfers:
        if basis is IndianCharge.LOSS_CAP:
            yield Plural(
                "The loss of {loser} is capped, so {n} point comes back from {payer}.",
                "The loss of {loser} is capped, so {n} points come back from {payer}.",
                points,
                loser=Whom(payee),
                payer=Whom(payer),
            )


def explain_net(deal: Settlement, player: str) -> Iterator[Message]:
    """Yield one player's net as a sum that names no other player, if it is not a plain charge."""
    terms, is_plain = Counter[tuple[str, int]](), True
    for payer, payee, points, basis in deal.transfers:
        if player not in (payer, payee):
            continue
        pays = payer == player
        if basis is IndianCharge.LOSS_CAP:
            template, is_plain = N_("{points} for the cap on a loss"), False
        elif basis is IndianCharge.VALUE_CARDS and pays:
            template, is_plain = N_("{points} for the others' value cards"), False
        elif basis is IndianCharge.VALUE_CARDS:
            template, is_plain = N_("{points} for the player's own value cards"), False
        else:
            template = N_("{points} to the winner") if pays else N_("{points} from the losers")
        terms[template, -1 if pays else 1] += points
    if not is_plain:
        each = [Message(text, points=_signed(sign * n)) for (text, sign), n in terms.items()]
        template = N_("The points are {terms}: {net} in all.")
        yield Message(template, terms=Listed(each), net=_signed(deal.nets[player]))


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0"


def _refunds_above_the_cap(nets: dict[str, int], cap: int) -> Iterator[Transfer]:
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
