"""Narrows the open charges of a deal to those that fit its ruling, and lists what is left.

Seats' charges are independent, so each is narrowed alone.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from solver.audit.as_ruled import DealRuling
from solver.audit.prices import PointValues
from solver.core.pacing import paced
from solver.deal.endings import Ending, OpenCharge, open_charge
from solver.deal.ledger import PlayerResult, Settlement
from solver.deal.winner import TwoWinners
from solver.games import game_of
from solver.rules import Rules


def narrowed(endings: Sequence[Ending], ruling: DealRuling, values: PointValues) -> list[Ending]:
    """Return the endings that fit the ruling best, each open charge with its `fitting` set."""
    fitted = [_fitted(each, ruling, values) if each.open_charges else each for each in endings]
    if not fitted[1:]:
        return fitted

    def support(ending: Ending) -> int:
        if ending.fault and isinstance(ending.fault.fact, TwoWinners):
            return -1  # No ruling fits two valid shows.
        stated = [each.fitting for each in ending.open_charges if each.decides_winner]
        return sum(1 if fitting else -1 for fitting in stated if fitting is not None)

    most = max(map(support, fitted))
    return [ending for ending in fitted if support(ending) == most]


def _fitted(ending: Ending, ruling: DealRuling, values: PointValues) -> Ending:
    deal, rules = ending.deal, values.rules
    traded: Mapping[str, int] = {}
    if rules.has_value_cards and not ending.fault:
        traded = priced_at(ending, {result.id: 0 for result in deal.results}, rules).nets
    results = []
    for result in deal.results:
        if charge := open_charge(result):
            if result.id == deal.winner:
                fitting = _as_the_winner(charge, deal, ruling, rules)
            else:
                fitting = _as_a_loser(charge, ruling, values, traded.get(result.id, 0))
            result = result._replace(working=replace(charge, fitting=fitting))
        results.append(result)
    return ending._replace(deal=replace(deal, results=tuple(results)))


def _as_the_winner(
    charge: OpenCharge, deal: Settlement, ruling: DealRuling, rules: Rules
) -> Sequence[int] | None:
    telling = ruling.charges_alone if rules.has_value_cards else ruling
    if telling.gives_the_win_to(charge.player):
        return charge.possible
    if telling.winner is not None or charge.player in telling.losers:
        return ()
    # A ruling that charges a losing hand has taken the show to be valid.
    losing_hands = (each.id for each in deal.results if each.hand and not each.basis.declared_it)
    return None if telling.losers.isdisjoint(losing_hands) else charge.possible


def _as_a_loser(
    charge: OpenCharge, ruling: DealRuling, values: PointValues, traded: int
) -> Sequence[int] | None:
    """Return the charges that agree with all of the player's figures, or None if there are none."""
    player, rules = charge.player, values.rules
    points, net, amount = (
        each.get(player) for each in (ruling.points, ruling.nets, ruling.amounts)
    )
    if charge.decides_winner and ruling.winner == player:
        return ()
    if points is None and net is None and amount is None:
        is_told = charge.decides_winner and ruling.winner is not None and len(charge.possible) == 1
        return charge.possible if is_told else None

    def fits(each: int) -> bool:
        lost = rules.capped_loss(each - traded)
        if lost < 0:  # Value cards outweigh the charge. The gain then rests on the other seats too.
            is_net = net in (None, -lost) or rules.max_total_loss is not None
            return is_net and (amount is None or amount >= 0)
        return net in (None, -lost) and (amount is None or values.loss(player, lost) == -amount)

    return [each for each in charge.possible if points in (None, each) and fits(each)]


def settlements(
    ending: Ending, ruling: DealRuling, values: PointValues, *, thorough: bool
) -> Iterator[Settlement]:
    """Yield a narrowed ending at its lowest charges, at its highest, and at what lies between.

    The winner's figures follow from the total, so one choice of charges stands for each total.
    Those between are left out unless the ruling has a gain to test, or the caller is `thorough`.
    """
    if not (charges := ending.open_charges):
        yield ending.deal
        return
    by_total: dict[tuple[int, int], dict[str, int]] = {(0, 0): {}}
    for charge in charges:
        player, left = charge.player, charge.fitting or charge.possible
        is_wrong_anyway = charge.fitting is not None and not charge.fitting
        if is_wrong_anyway or not (thorough or ruling.gainers):
            as_ruled = [each for each in left if each == ruling.points.get(player)]
            left = sorted({left[0], left[-1], *as_ruled})
        costs = {each: values.loss(player, each) or 0 for each in left}
        by_total = {
            (points + each, money + cost): chosen | {player: each}
            for (points, money), chosen in paced(by_total.items())
            for each, cost in costs.items()
        }
    for total in paced(sorted(by_total)):
        yield priced_at(ending, by_total[total], values.rules)


def priced_at(ending: Ending, charges: Mapping[str, int], rules: Rules) -> Settlement:
    """Return who pays whom if these players have these charges."""
    results: list[PlayerResult] = [
        result._replace(points=charges[result.id]) if result.id in charges else result
        for result in ending.deal.results
    ]
    if ending.fault:
        return Settlement(None, tuple(results), ())
    return game_of(rules).transfers_for(ending.deal.winner, results, rules)
