"""Payments for value cards among those still in, and the cap on what one deal can cost."""

from collections.abc import Iterator
from dataclasses import replace

from solver.core.facts import Fact
from solver.core.money import in_proportion
from solver.deal.ledger import Settlement, Transfer
from solver.games.indian.facts import HoldsValueCards, IndianCharge, LossCapped
from solver.rules import Rules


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
