"""Auditing one deal, from how it ended for each player."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from solver.audit.debts import sums_at_the_end
from solver.audit.dispute import Dispute
from solver.audit.doubts import Doubt
from solver.audit.findings import Case, Claim, JudgedHand, Value
from solver.audit.prices import PointValues
from solver.audit.remedies import CutShort
from solver.core.cards import in_a_row
from solver.core.words import count
from solver.deal.ledger import PlayerResult, Settlement
from solver.deal.seats import Deal
from solver.deal.winner import NoWinner
from solver.games import game_of
from solver.games.game import Game
from solver.rules import Rules


def hear_deal(deal: Deal, _: Dispute, rules: Rules) -> tuple[Settlement | None, Case]:
    game, values = game_of(rules), PointValues.at(deal.players, deal, rules)
    try:
        settlement = game.settle(deal, rules)
    except NoWinner as refusal:
        if not (shows := refusal.wrong_shows):
            raise
        account = [sentence for result in shows for sentence in game.account(result)]
        account.append("Nobody has won, so play should have gone on. Its result cannot be known.")
        out = game.already_out(deal.players, rules)
        stood = CutShort([seat.id for seat in deal.players], out, values, went_astray=True)
        return None, case_cut_short(stood, account, judged_hands(shows))
    if any(seat.point_value not in (None, deal.point_value) for seat in deal.players):
        # The value climbed, and a winner is sent with none, so it is not known what they would pay.
        bare = [seat.id for seat in deal.players if seat.point_value is None]
        values = PointValues.at(deal.players, deal, rules, {settlement.winner or ""} & set(bare))
    return settlement, case_ended(settlement, values)


def case_cut_short(stood: CutShort, account: Sequence[str], hands: Iterable[JudgedHand]) -> Case:
    """For a deal whose true end is not known."""
    game = game_of(stood.values.rules)
    charges = [(result, said) for result in stood.already_out for said in game.account(result)]
    return Case(
        None,
        (*account, *(said for result, said in charges if not result.basis.declared_it)),
        stood.sums,
        hands=tuple(hands),
        currency=stood.values.stakes.currency,
        for_players=tuple((result.id, said) for result, said in charges),
    )


def case_ended(deal: Settlement, values: PointValues, played_on: Sequence[str] = ()) -> Case:
    """For a deal whose true end is known, though some may have `played_on` past it."""
    game, nets = game_of(values.rules), deal.nets
    correct: dict[Claim, Value] = {Claim("winner"): deal.winner}
    for result in deal.results:
        correct[Claim("points", result.id)] = result.points
        correct[Claim("net", result.id)] = nets[result.id]
        if result.amount is not None:
            correct[Claim("amounts", result.id)] = result.amount
    return Case(
        correct,
        tuple(account_of_deal(game, deal)),
        partial(sums_at_the_end, deal, values, played_on),
        hands=judged_hands(deal.results),
        currency=values.stakes.currency,
        deal=deal,
        doubts={(name, None): Doubt.SCORED_AT_BEST for name in game.scored_at_best(deal.results)},
    )


def account_of_deal(game: Game, deal: Settlement) -> Iterator[str]:
    """Sentences that say how each player's points and money come about."""
    for result in deal.results:
        yield from game.account(result)
    if not deal.is_plain:
        yield from _among_all(deal)
    if deal.stakes and deal.rake is not None and deal.winner is not None:
        value, rake = deal.stakes.point_value, deal.stakes.currency.spell(deal.rake)
        less = f", less a rake of {rake}" if deal.rake else ""
        collects = "The winner collects" if deal.is_plain else "Those with a net gain share"
        yield f"A point is worth {value:f}. {collects} what the others pay{less}."
        for result in deal.results:
            if result.point_value not in (None, value):
                yield f"For player {result.id}, a point is worth {result.point_value:f}."


def _among_all(deal: Settlement) -> Iterator[str]:
    for result in deal.results:
        if result.hand and result.value:
            cards = in_a_row(
                sorted(c for c in result.hand.best.cards if c in result.hand.table.value_cards)
            )
            yield (
                f"Player {result.id} holds the value cards {cards}, and collects "
                f"{count(result.value, 'point')} from each other player who was still in."
            )
    for payer, payee, points, basis in deal.transfers:
        if "{payee}" in basis.told:
            yield basis.told.format(payer=payer, payee=payee, points=count(points, "point"))
    for player, net in deal.nets.items():
        way = "gains" if net >= 0 else "loses"
        yield f"In all, player {player} {way} {count(abs(net), 'point')}."


def judged_hands(results: Iterable[PlayerResult]) -> tuple[JudgedHand, ...]:
    return tuple(
        JudgedHand(result.id, result.basis.declared_it, result.hand)
        for result in results
        if result.hand
    )
