"""A hand of gin: a knock, an undercut or gin; or the wall; or a player who is gone."""

from collections.abc import Sequence

from solver.core.cards import suit_of
from solver.core.refusal import Refusal, within
from solver.deal.ledger import Charge, PlayerResult, Settlement, won_by
from solver.deal.seats import NoHand, Outcome, Seat, cards_of
from solver.deal.winner import InAnyGame, NoWinner, winner_among
from solver.games.gin.facts import GinCharge, GinLoss, GinWin, KnockTooHigh
from solver.games.gin.hand import (
    LAY_OFFS_NEED_GROUPS,
    check_lay_offs,
    judge_cards,
    judge_defence,
    judge_groups,
    judge_knock,
    knock_limit,
)
from solver.hand.scoring import Basis, score
from solver.hand.table import Table
from solver.hand.verdict import Verdict

_SPADES = 0


def settle(seats: Sequence[Seat], table: Table) -> Settlement:
    """Return the settlement in points of a hand that ended in a knock, the wall or a forfeit."""
    knock_limit(table)  # It refuses a deal that lacks the upcard that its rules need.
    outcomes = [seat.outcome for seat in seats]
    for index, seat in enumerate(seats):
        if seat.lay_offs and (seat.groups is None or Outcome.KNOCK not in outcomes):
            path = "players", index, "lay_offs"
            raise Refusal("contradictory_fields", LAY_OFFS_NEED_GROUPS, *path)
    if Outcome.WALL in outcomes:
        return _at_the_wall(seats, table)
    winner = winner_among(seats, [seat for seat in seats if seat.outcome is Outcome.KNOCK])
    first = seats.index(winner)
    other = seats[1 - first]
    with within("players", first):
        winning_hand = (
            _knock(winner, other, table)
            if winner.outcome is Outcome.KNOCK
            else _held(winner, table)
        )
    with within("players", 1 - first):
        if winner.outcome is Outcome.KNOCK and winning_hand:
            name, results = after_a_knock(
                winner.id, winning_hand, other.id, _defence(other, winning_hand)
            )
        else:
            name, results = (
                winner.id,
                [
                    _result(winner.id, InAnyGame.LAST_PLAYER_IN, winning_hand),
                    _forfeit(other, table),
                ],
            )
    return won_by(name, _with_the_win(results[::-1] if first else results))


def _with_the_win(results: list[PlayerResult]) -> list[PlayerResult]:
    return [
        own._replace(working=GinWin(own.id, own.basis, other.working))
        if isinstance(other.working, GinLoss)
        else own
        for own, other in zip(results, reversed(results), strict=True)
    ]


def _result(player: str, basis: Charge, hand: Verdict | None) -> PlayerResult:
    return PlayerResult(player, 0, basis, hand, deadwood=hand.score if hand else None)


def _paying(player: str, basis: GinCharge, hand: Verdict, less: int, bonus: int) -> PlayerResult:
    is_doubled = hand.table.rules.spade_doubles and suit_of(hand.table.upcard or 0) == _SPADES
    points = (hand.score - less + bonus) * (1 + is_doubled)
    working = GinLoss(player, basis, hand.score, less, bonus, is_doubled, points)
    return _result(player, basis, hand)._replace(points=points, working=working)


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


def _knock(seat: Seat, defender: Seat, table: Table) -> Verdict:
    if seat.groups is not None:
        field, hand = "groups", judge_groups(seat.groups, table)
    elif seat.cards is not None:
        laid_off = (each.cards for each in defender.lay_offs or ())
        held = defender.cards or sum((*(defender.groups or ()), *laid_off), ())
        field, hand = "cards", judge_knock(seat.cards, table, held)
    else:
        raise NoHand("required", "A knock needs the knocker's `groups` or `cards`.", "groups")
    if hand.valid:
        return hand
    illegal = NoWinner(KnockTooHigh(seat.id, hand.reasons[0]), field)
    illegal.wrong_shows = (_result(seat.id, GinCharge.KNOCK_TOO_HIGH, hand),)
    raise illegal


def _defence(seat: Seat, knock: Verdict) -> Verdict:
    if not seat.is_in:
        detail = "A player who goes after the knock is still in_play. Going before ends the hand."
        raise Refusal("contradictory_fields", detail, "outcome")
    lay_offs = seat.lay_offs or ()
    check_lay_offs(lay_offs, knock)
    return judge_defence(
        knock, () if seat.groups is not None else cards_of(seat), seat.groups, lay_offs
    )


def after_a_knock(
    knocker: str, knock: Verdict, defender: str, defence: Verdict
) -> tuple[str | None, list[PlayerResult]]:
    """Return the winner, and the results of the knocker and the defender."""
    rules, lead = knock.table.rules, defence.score - knock.score
    if not knock.score:
        is_big = len(knock.best.cards) > rules.hand_size
        basis, bonus = (
            (GinCharge.BIG_GIN, rules.big_gin_bonus) if is_big else (GinCharge.GIN, rules.gin_bonus)
        )
        loss = _paying(defender, GinCharge.LOST_TO_GIN, defence, 0, bonus or 0)
        return knocker, [_result(knocker, basis, knock), loss]
    if lead > 0:
        loss = _paying(defender, GinCharge.LOST_TO_KNOCK, defence, knock.score, 0)
        return knocker, [_result(knocker, GinCharge.KNOCK, knock), loss]
    if lead or rules.undercut_on_tie:
        loss = _paying(knocker, GinCharge.WAS_UNDERCUT, knock, defence.score, rules.undercut_bonus)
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
    return _paying(seat.id, GinCharge.FORFEIT, hand, 0, table.rules.gin_bonus)
