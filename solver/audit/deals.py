"""Auditing one deal, from how it ended for each player."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from solver.audit.debts import sums_at_the_end
from solver.audit.facts import Doubt, NetPoints, PlainAuditFact, PointValue, SeatPointValue
from solver.audit.findings import Case, Claim, JudgedHand, Value
from solver.audit.prices import PointValues
from solver.audit.remedies import CutShort
from solver.core.facts import Fact
from solver.deal.ledger import PlayerResult, Settlement
from solver.deal.seats import Deal
from solver.deal.winner import NoWinner
from solver.games import game_of
from solver.rules import Rules


def deal_case(deal: Deal, rules: Rules) -> tuple[Settlement | None, Case]:
    """Settle a deal. One that a wrong show left unfinished has a case but no settlement."""
    game, values = game_of(rules), PointValues.at(deal.players, deal, rules)
    try:
        settlement = game.settle(deal, rules)
    except NoWinner as illegal:
        if not (shows := illegal.wrong_shows):
            raise
        out = game.already_out(deal.players, rules)
        stood = CutShort([seat.id for seat in deal.players], out, values, went_astray=True)
        quitters = [result for result in out if not result.basis.declared_it]
        account = (
            *charges(shows, rules),
            PlainAuditFact.SHOULD_HAVE_GONE_ON,
            *charges(quitters, rules),
        )
        return None, case_cut_short(stood, account, judged_hands(shows))
    if any(seat.point_value not in (None, deal.point_value) for seat in deal.players):
        # The value climbed, and a winner is sent with none, so it is not known what they would pay.
        bare = [seat.id for seat in deal.players if seat.point_value is None]
        values = PointValues.at(deal.players, deal, rules, {settlement.winner or ""} & set(bare))
    return settlement, case_ended(settlement, values)


def case_cut_short(stood: CutShort, account: Iterable[Fact], hands: Iterable[JudgedHand]) -> Case:
    """Return the case for a deal whose true end is not known."""
    currency = stood.values.stakes.currency
    return Case(None, tuple(account), stood.sums, hands=tuple(hands), currency=currency)


def case_ended(deal: Settlement, values: PointValues, played_on: Sequence[str] = ()) -> Case:
    """Return the case for a deal whose true end is known. Some may have `played_on` past it."""
    game, nets = game_of(values.rules), deal.nets
    correct: dict[Claim, Value] = {Claim("winner"): deal.winner}
    for result in deal.results:
        correct[Claim("points", result.id)] = result.points
        correct[Claim("net", result.id)] = nets[result.id]
        if result.amount is not None:
            correct[Claim("amounts", result.id)] = result.amount
    return Case(
        correct,
        tuple(account_of_deal(deal, values.rules)),
        partial(sums_at_the_end, deal, values, played_on),
        hands=judged_hands(deal.results),
        currency=values.stakes.currency,
        deal=deal,
        doubts={(name, None): Doubt.SCORED_AT_BEST for name in game.scored_at_best(deal.results)},
    )


def charges(results: Iterable[PlayerResult], rules: Rules) -> Iterator[Fact]:
    """Yield the facts behind each player's points."""
    return chain.from_iterable(map(game_of(rules).explain_charge, results))


def account_of_deal(deal: Settlement, rules: Rules) -> Iterator[Fact]:
    """Yield the facts behind each player's points and money."""
    yield from charges(deal.results, rules)
    if not deal.is_plain:
        yield from game_of(rules).explain_transfers(deal)
        yield from (NetPoints(player, net) for player, net in deal.nets.items())
    value = deal.stakes.point_value if deal.stakes else None
    if deal.stakes and value is not None and deal.winner is not None:
        rake = deal.stakes.currency.amount(deal.rake or 0)
        yield PointValue(value, rake, deal.is_plain, tuple(deal.nets))
        for result in deal.results:
            if result.point_value is not None and result.point_value != value:
                yield SeatPointValue(result.id, result.point_value)


def judged_hands(results: Iterable[PlayerResult]) -> tuple[JudgedHand, ...]:
    """Return the hands of those players whose cards were judged."""
    return tuple(
        JudgedHand(result.id, result.basis.declared_it, result.hand)
        for result in results
        if result.hand
    )
