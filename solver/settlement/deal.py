"""One deal: who won, what each of the others pays, and by which rule."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum

from solver.cards import Cards
from solver.refusal import Refusal, quoted, within
from solver.rules import Rules
from solver.settlement.money import Currency, rake_on
from solver.settlement.seats import check_seating, why_no_drops
from solver.shoe import Shoe
from solver.table import Table
from solver.verdict import Verdict, judge_cards, judge_groups, judge_left_holding
from solver.words import listed


class Outcome(StrEnum):
    """How the deal ended for a player, as the platform reports it."""

    SHOW = "show"
    IN_PLAY = "in_play"
    FIRST_DROP = "first_drop"
    MIDDLE_DROP = "middle_drop"
    MISSED_TURNS = "missed_turns"
    LEFT_TABLE = "left_table"
    WENT_OUT = "went_out"


class Charge(StrEnum):
    """The rule that sets a player's points."""

    VALID_SHOW = "valid_show"
    LAST_PLAYER_IN = "last_player_in"
    WENT_OUT = "went_out"
    WRONG_SHOW = "wrong_show"
    HAND_SCORE = "hand_score"
    MIN_LOSS = "min_loss"
    DEAL_SHOW = "deal_show"
    CARDS_LEFT = "cards_left"
    FIRST_DROP = "first_drop"
    MIDDLE_DROP = "middle_drop"
    MISSED_TURNS = "missed_turns"
    LEFT_AS_FIRST_DROP = "left_as_first_drop"
    LEFT_AS_MIDDLE_DROP = "left_as_middle_drop"
    OUT_WITHOUT_DROPS = "out_without_drops"


@dataclass(frozen=True, slots=True)
class Seat:
    id: str
    outcome: Outcome
    groups: tuple[Cards, ...] | None = None
    cards: Cards | None = None
    had_turn: bool = True
    first_turn: bool = False
    second_joker_open: bool | None = None  # None: as the table has it.


@dataclass(frozen=True, slots=True)
class Stakes:
    point_value: Decimal
    rake_percent: Decimal = Decimal(0)
    currency: Currency = Currency()  # noqa: RUF009


@dataclass(frozen=True, slots=True)
class Line:
    id: str
    points: int
    basis: Charge
    hand: Verdict | None = None
    amount: int | None = None


@dataclass(frozen=True, slots=True)
class Settlement:
    winner: str
    lines: tuple[Line, ...]
    stakes: Stakes | None = None
    rake: int | None = None


class NoWinner(Refusal):
    """Nobody has won. `wrong_shows` holds any shows that were meant to."""

    wrong_shows: tuple[Line, ...] = ()


def settle_deal(
    seats: Sequence[Seat], table: Table, stakes: Stakes | None = None, *, tie_breaker: bool = False
) -> Settlement:
    rules = table.rules
    check_seating([seat.id for seat in seats], rules, "id")
    check_stakes(stakes, rules)
    no_drops = "A tie-breaker has no drops." if tie_breaker else why_no_drops(rules, len(seats))

    shoe, shows = Shoe(rules), {}
    for index, seat in enumerate(seats):
        with within("players", index):
            _check_seat(seat, table, shoe, no_drops)
            if seat.outcome is Outcome.SHOW:
                shows[seat.id] = _judge(seat, _as_seen_by(seat, table))
    winner, won_by = _winner(seats, shows)
    if winner.second_joker_open is False and won_by is Charge.VALID_SHOW:
        _check_none_saw_it_open(seats)
        table = table.before_second_joker()

    lines = []
    for index, seat in enumerate(seats):
        with within("players", index):
            if seat is not winner:
                lines.append(_loser(seat, table, shows, drops=not no_drops))
            elif won_by is Charge.LAST_PLAYER_IN and (seat.groups or seat.cards):
                lines.append(Line(seat.id, 0, won_by, _judge(seat, table)))
            else:
                lines.append(Line(seat.id, 0, won_by, shows.get(seat.id)))
    settlement = Settlement(winner.id, tuple(lines))
    return _paid(settlement, stakes) if stakes else settlement


def check_stakes(stakes: Stakes | None, rules: Rules) -> None:
    if stakes and rules.format != "points":
        detail = f"{rules.format.title()} pays a prize for the game, so a deal has no point_value."
        raise Refusal("not_in_this_game", detail, "point_value")


def losing_hand(hand: Verdict, *, had_turn: bool = True) -> tuple[int, Charge]:
    """What a player who is still in pays for the cards."""
    rules = hand.table.rules
    if rules.deal_show and not had_turn:
        return max(hand.score // 2, rules.min_loss), Charge.DEAL_SHOW
    if hand.score < rules.min_loss:
        return rules.min_loss, Charge.MIN_LOSS
    return hand.score, Charge.CARDS_LEFT if rules.melds_on_table else Charge.HAND_SCORE


def _check_seat(seat: Seat, table: Table, shoe: Shoe, no_drops: str | None) -> None:
    if seat.outcome is (Outcome.SHOW if table.rules.melds_on_table else Outcome.WENT_OUT):
        detail = "Basic rummy is won by went_out, and the Indian games by a show."
        raise Refusal("not_in_this_game", detail, "outcome")
    if no_drops and seat.outcome in (Outcome.FIRST_DROP, Outcome.MIDDLE_DROP):
        raise Refusal("drop_not_allowed", no_drops, "outcome")
    if seat.groups is not None and seat.cards is not None:
        raise Refusal("contradictory_fields", "Send `groups` or `cards`, not both.", "cards")
    if seat.outcome is Outcome.WENT_OUT and (seat.groups or seat.cards):
        raise Refusal("contradictory_fields", "A player who went out holds no cards.", "outcome")
    if seat.second_joker_open is not None and table.rules.wild_ranks < 2:
        raise Refusal("not_in_this_game", "This game has no second joker.", "second_joker_open")
    if seat.second_joker_open and table.cuts[1] is None:
        detail = "The second joker is said to be open, but second_wild_joker is null."
        raise Refusal("contradictory_fields", detail, "second_joker_open")
    shoe.take(seat.cards or (), "cards")
    for index, group in enumerate(seat.groups or ()):
        shoe.take(group, "groups", index)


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
    if seat.cards is None:
        raise Refusal("required", f"{quoted(seat.id)} is scored on the hand, so send it.", "cards")
    if table.rules.melds_on_table:
        return judge_left_holding(seat.cards, table)
    return judge_cards(seat.cards, table, may_discard=False)


def _winner(seats: Sequence[Seat], shows: dict[str, Verdict]) -> tuple[Seat, Charge]:
    winners = [
        seat
        for seat in seats
        if seat.outcome is Outcome.WENT_OUT or (seat.id in shows and shows[seat.id].valid)
    ]
    if len(winners) > 1:
        both = listed(quoted(seat.id) for seat in winners[:2])
        detail = f"{both} both win, but a deal ends at the first. The other was in_play."
        raise Refusal("two_winners", detail, "players", seats.index(winners[1]))
    if winners:
        return winners[0], Charge.VALID_SHOW if winners[0].id in shows else Charge.WENT_OUT
    still_in = [seat for seat in seats if seat.outcome is Outcome.IN_PLAY]
    if len(still_in) == 1:
        return still_in[0], Charge.LAST_PLAYER_IN

    detail = f"Nobody has won, and {len(still_in) or 'no'} players are still in."
    for player, show in shows.items():
        detail += f" The show by {quoted(player)} is wrong. {show.reasons[0].detail}"
    refusal = NoWinner("no_winner", detail, "players")
    refusal.wrong_shows = tuple(_wrong_show(player, show) for player, show in shows.items())
    raise refusal


def _wrong_show(player: str, show: Verdict) -> Line:
    return Line(player, show.penalty, Charge.WRONG_SHOW, show)


def _loser(seat: Seat, table: Table, shows: dict[str, Verdict], *, drops: bool) -> Line:
    rules = table.rules
    if seat.id in shows:
        return _wrong_show(seat.id, shows[seat.id])
    if seat.outcome is Outcome.IN_PLAY or rules.melds_on_table:
        hand = _judge(seat, table)
        return Line(seat.id, *losing_hand(hand, had_turn=seat.had_turn), hand)
    if not drops:
        assert rules.max_score is not None  # Rules refuses a game with neither drops nor a cap.
        return Line(seat.id, rules.max_score, Charge.OUT_WITHOUT_DROPS)
    if seat.outcome is not Outcome.LEFT_TABLE:
        basis = Charge(seat.outcome)
    else:
        basis = Charge.LEFT_AS_FIRST_DROP if seat.first_turn else Charge.LEFT_AS_MIDDLE_DROP
    first = basis in (Charge.FIRST_DROP, Charge.LEFT_AS_FIRST_DROP)
    return Line(seat.id, rules.first_drop if first else rules.middle_drop, basis)


def _paid(deal: Settlement, stakes: Stakes) -> Settlement:
    losses = [stakes.currency.price(line.points, stakes.point_value) for line in deal.lines]
    rake = rake_on(sum(losses), stakes.rake_percent)
    lines = tuple(
        replace(line, amount=sum(losses) - rake if line.id == deal.winner else -loss)
        for line, loss in zip(deal.lines, losses, strict=True)
    )
    return Settlement(deal.winner, lines, stakes, rake)
