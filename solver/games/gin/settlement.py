"""A hand of gin: a knock, an undercut or gin; or the wall; or a player who is gone."""

from collections.abc import Sequence

from solver.core.cards import suit_of
from solver.core.refusal import Refusal, quoted, within
from solver.deal.ledger import Charge, PlayerResult, Settlement, won_by
from solver.deal.seats import Outcome, Seat, cards_of
from solver.deal.winner import InAnyGame, NoWinner, winner_among
from solver.games.gin.hand import (
    judge_cards,
    judge_defence,
    judge_groups,
    knock_limit,
    why_not_laid_off,
)
from solver.hand.scoring import Basis, score
from solver.hand.table import Table
from solver.hand.verdict import Verdict

_SPADES = 0


class GinCharge(Charge):
    KNOCK = "knock", "{who} knocks, and wins.", True
    GIN = "gin", "{who} goes gin.", True
    BIG_GIN = "big_gin", "{who} goes big gin, with every card melded and no discard.", True
    UNDERCUT = "undercut", "{who} undercuts the knocker, and wins."
    LOST_TO_KNOCK = "lost_to_knock", "{who} pays the difference in deadwood"
    LOST_TO_GIN = "lost_to_gin", "{who} lays nothing off, and pays the deadwood"
    WAS_UNDERCUT = "was_undercut", "{who} knocks, is undercut, and pays the difference", True
    TIED = "tied", "{who} has the same deadwood as the other, so nobody wins."
    WALL = "wall", "{who} pays nothing, as the stock ran down with no knock."
    FORFEIT = "forfeit", "{who} is gone, and pays as if to gin, for every card"
    DEADWOOD = "deadwood", "{who} has deadwood of {points}."
    KNOCK_TOO_HIGH = "knock_above_limit", "{who} knocks, but may not.", True


def settle(seats: Sequence[Seat], table: Table) -> Settlement:
    knock_limit(table)  # It refuses a deal that lacks the upcard that its rules need.
    outcomes = [seat.outcome for seat in seats]
    for index, seat in enumerate(seats):
        if seat.lay_offs and (seat.groups is None or Outcome.KNOCK not in outcomes):
            detail = "Lay-offs go with a defender's `groups`. With `cards` the best are found."
            raise Refusal("contradictory_fields", detail, "players", index, "lay_offs")
    if Outcome.WALL in outcomes:
        return _at_the_wall(seats, table)
    winner = winner_among(seats, [seat for seat in seats if seat.outcome is Outcome.KNOCK])
    first = seats.index(winner)
    with within("players", first):
        own = _knock(winner, table) if winner.outcome is Outcome.KNOCK else _held(winner, table)
    other = seats[1 - first]
    with within("players", 1 - first):
        if winner.outcome is Outcome.KNOCK and own:
            name, results = _after_a_knock(winner.id, own, other.id, _defence(other, own))
        else:
            name, results = (
                winner.id,
                [_result(winner.id, InAnyGame.LAST_PLAYER_IN, own), _forfeit(other, table)],
            )
    return won_by(name, results[::-1] if first else results)


def _result(player: str, basis: Charge, hand: Verdict | None) -> PlayerResult:
    return PlayerResult(player, 0, basis, hand, deadwood=hand.score if hand else None)


def _paying(player: str, basis: Charge, hand: Verdict, points: int, bonus: int) -> PlayerResult:
    """The sentence of such a basis is ended here, with the sum."""
    table, told = hand.table, f"{basis.told}, {points}"
    if bonus:
        told += f", and a bonus of {bonus}"
    if is_doubled := table.rules.spade_doubles and suit_of(table.upcard or 0) == _SPADES:
        told += ", doubled by the spade upcard"
    total = (points + bonus) * (1 + is_doubled)
    return _result(player, basis, hand)._replace(points=total, told=told + ": {points}.")


def _at_the_wall(seats: Sequence[Seat], table: Table) -> Settlement:
    results = []
    for index, seat in enumerate(seats):
        with within("players", index):
            if seat.outcome is not Outcome.WALL:
                raise Refusal("contradictory_fields", "The wall ends the hand for both.", "outcome")
            results.append(_result(seat.id, GinCharge.WALL, _held(seat, table)))
    return won_by(None, results)


def _held(seat: Seat, table: Table) -> Verdict | None:
    if seat.groups is not None:
        return judge_groups(seat.groups, table)
    return None if seat.cards is None else judge_cards(seat.cards, table, has_drawn=False)


def check_has_groups(groups: object) -> None:
    if groups is None:
        detail = "A knock needs its `groups`: the knocker's grouping decides what can be laid off."
        raise Refusal("required", detail, "groups")


def _knock(seat: Seat, table: Table) -> Verdict:
    check_has_groups(seat.groups)
    if (hand := judge_groups(seat.groups or (), table)).valid:
        return hand
    code, detail = hand.reasons[0]
    refusal = NoWinner(code, f"{quoted(seat.id)} may not knock. {detail}", "groups")
    refusal.wrong_shows = (_result(seat.id, GinCharge.KNOCK_TOO_HIGH, hand),)
    raise refusal


def _defence(seat: Seat, knock: Verdict) -> Verdict:
    if not seat.is_in:
        detail = "A player who goes after the knock is still in_play. Going before ends the hand."
        raise Refusal("contradictory_fields", detail, "outcome")
    lay_offs = seat.lay_offs or ()
    if wrong := why_not_laid_off(lay_offs, knock):
        raise Refusal(*wrong[1], "lay_offs", wrong[0])
    return judge_defence(
        knock, () if seat.groups is not None else cards_of(seat), seat.groups, lay_offs
    )


def _after_a_knock(
    knocker: str, knock: Verdict, defender: str, defence: Verdict
) -> tuple[str | None, list[PlayerResult]]:
    rules, lead = knock.table.rules, defence.score - knock.score
    if not knock.score:
        is_big = len(knock.best.cards) > rules.hand_size
        basis, bonus = (
            (GinCharge.BIG_GIN, rules.big_gin_bonus) if is_big else (GinCharge.GIN, rules.gin_bonus)
        )
        loss = _paying(defender, GinCharge.LOST_TO_GIN, defence, lead, bonus or 0)
        return knocker, [_result(knocker, basis, knock), loss]
    if lead > 0:
        loss = _paying(defender, GinCharge.LOST_TO_KNOCK, defence, lead, 0)
        return knocker, [_result(knocker, GinCharge.KNOCK, knock), loss]
    if lead or rules.undercut_on_tie:
        loss = _paying(knocker, GinCharge.WAS_UNDERCUT, knock, -lead, rules.undercut_bonus)
        return defender, [loss, _result(defender, GinCharge.UNDERCUT, defence)]
    return None, [
        _result(knocker, GinCharge.TIED, knock),
        _result(defender, GinCharge.TIED, defence),
    ]


def _forfeit(seat: Seat, table: Table) -> PlayerResult:
    cards = cards_of(seat) if seat.groups is None else sum(seat.groups, ())
    hand = judge_cards(cards, table, has_drawn=False)
    held = score(table, (), tuple(sorted(cards)))._replace(basis=Basis.ALL_CARDS)
    hand = hand._replace(valid=False, score=held.score, reasons=(), best=held)
    return _paying(seat.id, GinCharge.FORFEIT, hand, held.score, table.rules.gin_bonus)
