"""What a hand of gin costs: after a knock, at the wall, or when a player is gone."""

from collections.abc import Mapping, Sequence

from solver.cards import suit_of
from solver.deal import (
    FOR_OWN_REPORT,
    Charge,
    Ending,
    InAnyGame,
    NoHand,
    NoWinner,
    OpenCharge,
    Outcome,
    PlayerResult,
    Seat,
    Settlement,
    Unknown,
    cards_of,
    winner_among,
    won_by,
)
from solver.errors import Refusal, within
from solver.games.gin.hand import (
    LAY_OFFS_NEED_GROUPS,
    check_lay_offs,
    judge_cards,
    judge_defence,
    judge_groups,
    judge_knock,
    knock_limit,
    may_not_knock,
)
from solver.hand import Basis, Verdict, most_points, score
from solver.messages import N_, Message, Points, Who
from solver.table import Table

_SPADES = 0


class GinCharge(Charge):
    KNOCK = "knock", N_("{who} knocks, and wins."), True
    GIN = "gin", N_("{who} goes gin."), True
    BIG_GIN = "big_gin", N_("{who} goes big gin, with every card melded and no discard."), True
    UNDERCUT = "undercut", N_("{who} undercuts the knocker, and wins.")
    LOST_TO_KNOCK = "lost_to_knock", N_("{who} pays the difference in deadwood, {sum}: {points}.")
    LOST_TO_GIN = (
        "lost_to_gin",
        N_("{who} lays nothing off, and pays the deadwood, {sum}: {points}."),
    )
    WAS_UNDERCUT = (
        "was_undercut",
        N_("{who} knocks, is undercut, and pays the difference, {sum}: {points}."),
        True,
    )
    TIED = "tied", N_("{who} has the same deadwood as the other, so nobody wins.")
    WALL = "wall", N_("{who} pays nothing, as the stock ran down with no knock.")
    FORFEIT = (
        "forfeit",
        N_("{who} is gone, and pays as if to gin, for every card, {sum}: {points}."),
    )
    DEADWOOD = "deadwood", N_("{who} has deadwood of {points}.")
    KNOCK_TOO_HIGH = "knock_above_limit", N_("{who} knocks, but may not."), True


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
            else _judge_held(winner, table)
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
    return won_by(name, _explain_to_the_winner(results[::-1] if first else results))


def _explain_to_the_winner(results: list[PlayerResult]) -> list[PlayerResult]:
    """Tell the winner how the points add up, as their own report has no line for the loser."""
    told = []
    for result, other in zip(results, reversed(results), strict=True):
        if other.working:
            collects = Message(
                "The player collects {points}: {sum}.",
                code=FOR_OWN_REPORT,
                about=[result.id],
                points=Points(other.points),
                sum=other.working[0].figures["sum"],
            )
            result = result._replace(working=(result.basis.explain(result.id, 0), collects))
        told.append(result)
    return told


def _result(player: str, basis: Charge, hand: Verdict | None) -> PlayerResult:
    return PlayerResult(player, 0, basis, hand, deadwood=hand.score if hand else None)


def _loser_result(
    player: str, basis: GinCharge, hand: Verdict, less: int, bonus: int
) -> PlayerResult:
    """Return the result of a loser who pays for deadwood, `less` the winner's, and a bonus."""
    points = hand.score - less + bonus
    total: object = hand.score
    if basis in (GinCharge.LOST_TO_KNOCK, GinCharge.WAS_UNDERCUT):
        total = f"{hand.score} \N{MINUS SIGN} {less} = {hand.score - less}"
    if bonus:
        total = Message("{deadwood}, and a bonus of {bonus}", deadwood=total, bonus=bonus)
    if hand.table.rules.spade_doubles and suit_of(hand.table.upcard or 0) == _SPADES:
        points, total = 2 * points, Message("{sum}, all doubled by the spade upcard", sum=total)
    working = Message(basis.template, who=Who(player), sum=total, points=Points(points))
    return _result(player, basis, hand)._replace(points=points, working=(working,))


def _at_the_wall(seats: Sequence[Seat], table: Table) -> Settlement:
    results = []
    for index, seat in enumerate(seats):
        with within("players", index):
            if seat.outcome is not Outcome.WALL:
                raise Refusal("contradictory_fields", "The wall ends the hand for both.", "outcome")
            results.append(_result(seat.id, GinCharge.WALL, _judge_held(seat, table)))
    return won_by(None, results)


def _judge_held(seat: Seat, table: Table) -> Verdict | None:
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
    illegal = NoWinner(may_not_knock(seat.id, hand), field)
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
        loss = _loser_result(defender, GinCharge.LOST_TO_GIN, defence, 0, bonus or 0)
        return knocker, [_result(knocker, basis, knock), loss]
    if lead > 0:
        loss = _loser_result(defender, GinCharge.LOST_TO_KNOCK, defence, knock.score, 0)
        return knocker, [_result(knocker, GinCharge.KNOCK, knock), loss]
    if lead or rules.undercut_on_tie:
        loss = _loser_result(
            knocker, GinCharge.WAS_UNDERCUT, knock, defence.score, rules.undercut_bonus
        )
        return defender, [loss, _result(defender, GinCharge.UNDERCUT, defence)]
    return None, [
        _result(knocker, GinCharge.TIED, knock),
        _result(defender, GinCharge.TIED, defence),
    ]


def _forfeit(seat: Seat, table: Table) -> PlayerResult:
    cards = cards_of(seat) if seat.groups is None else sum(seat.groups, ())
    hand = judge_cards(cards, table, has_drawn=False)
    held = score(table, (), tuple(sorted(cards)))._replace(basis=Basis.ALL_CARDS)
    hand = hand._replace(valid=False, score=held.score, why_not=(), at_best=held)
    return _loser_result(seat.id, GinCharge.FORFEIT, hand, 0, table.rules.gin_bonus)


def endings(seats: Sequence[Seat], table: Table) -> list[Ending]:
    """Return an ending for each player who could have won, and one for a tie if there can be."""
    try:
        deal = settle(seats, table)
    except NoHand:
        if not any(seat.is_in for seat in seats):
            raise
        return _with_any_cards(seats, table)
    except NoWinner as illegal:
        if not illegal.wrong_shows:
            raise
        return [Ending.cut_short(illegal.wrong_shows, illegal)]
    if any(seat.outcome is Outcome.KNOCK for seat in seats):
        [defender] = [seat for seat in seats if seat.is_in]
        if defender.submitted and defender.groups is None:
            return _with_any_groups(deal, defender, table)
    return [Ending(deal)]


def _with_any_groups(deal: Settlement, defender: Seat, table: Table) -> list[Ending]:
    """The defender's deadwood is anything from the best arrangement's to that of all the cards."""
    knocker, defence = sorted(deal.results, key=lambda result: result.id == defender.id)
    assert knocker.hand
    assert defence.hand
    most = score(table, (), defender.cards or ()).score
    if most == defence.hand.score:
        return [Ending(deal)]
    ways: dict[str | None, list[list[PlayerResult]]] = {}
    for deadwood in range(defence.hand.score, most + 1):
        hand = defence.hand._replace(score=deadwood)
        winner, results = after_a_knock(knocker.id, knocker.hand, defender.id, hand)
        ways.setdefault(winner, []).append(results)
    found = []
    for winner, each in ways.items():
        bases = {result.id: result.basis for result in each[0]}
        usual = [result._replace(basis=bases[result.id]) for result in deal.results]
        charges = sorted({sum(result.points for result in results) for results in each})
        unknown = {defender.id: Unknown.GROUPS}
        found.append(_ending(winner, usual, charges, unknown, decides_winner=len(ways) > 1))
    return found


def _with_any_cards(seats: Sequence[Seat], table: Table) -> list[Ending]:
    rules = table.rules
    bonus = max(rules.gin_bonus, rules.big_gin_bonus or 0, rules.undercut_bonus)
    most = (most_points(rules.hand_size, rules) + bonus) * (2 if rules.spade_doubles else 1)
    has_knock = any(seat.outcome is Outcome.KNOCK for seat in seats)
    still_in = next(seat.id for seat in seats if seat.is_in)
    lacking = [seat.id for seat in seats if seat.groups is None and seat.cards is None]
    unknown = {name: Unknown.HAND for name in lacking if has_knock or name != still_in}

    def ending(winner: str | None, of_one_in: Charge, of_other: Charge) -> Ending:
        results = [
            PlayerResult(seat.id, 0, of_one_in if seat.is_in else of_other) for seat in seats
        ]
        charges = range(1, most + 1) if winner else (0,)
        return _ending(winner, results, charges, unknown, decides_winner=has_knock)

    if not has_knock:
        return [ending(still_in, InAnyGame.LAST_PLAYER_IN, GinCharge.FORFEIT)]
    [knocker] = [seat.id for seat in seats if seat.outcome is Outcome.KNOCK]
    found = [
        ending(knocker, GinCharge.LOST_TO_KNOCK, GinCharge.KNOCK),
        ending(still_in, GinCharge.UNDERCUT, GinCharge.WAS_UNDERCUT),
    ]
    if not rules.undercut_on_tie:
        found.append(ending(None, GinCharge.TIED, GinCharge.TIED))
    return found


def _ending(
    winner: str | None,
    results: Sequence[PlayerResult],
    charges: Sequence[int],
    unknown: Mapping[str, Unknown],
    *,
    decides_winner: bool,
) -> Ending:
    """Return the ending in which the loser pays one of the `charges`."""
    opened = []
    for result in results:
        possible = (0,) if result.id == winner else charges
        lacks = (unknown[result.id],) if result.id in unknown else ()
        charge = OpenCharge(result.id, lacks, possible, decides_winner)
        opened.append(result._replace(points=possible[0], open_charge=charge))
    return Ending(won_by(winner, opened))
