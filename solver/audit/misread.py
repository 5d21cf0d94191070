"""Refuses a ruling whose figures look wrong only because they are written another way.

Taken as written, each would give a large sum that nobody is owed.
"""

from collections.abc import Mapping
from decimal import Decimal

from solver.audit.findings import Claim, DealRuling
from solver.audit.readings import Readings
from solver.errors import Refusal, quoted
from solver.hand import most_points
from solver.matches.events import MatchState
from solver.money import Stakes, rake_on
from solver.rules import Rules

_MINOR_UNITS = "{} to be in minor units, such as paise. Write money in whole units, such as 23.00."
_IN_A_TABLE = " For a table, give --minor-units {}."


def check_not_misread(readings: Readings, stakes: Stakes | None, rules: Rules) -> None:
    """Refuse losses with no sign, and figures that seem to be in another unit."""
    if isinstance(match := readings.nearest.judged, MatchState):
        _check_payouts(readings, match)
    if stakes is None:
        return
    ruling = DealRuling.among(readings.claims)
    for field, figures in (("net", ruling.nets), ("amounts", ruling.amounts)):
        for player in figures:
            if _lacks_its_minus(Claim(field, player), figures, ruling, readings, rules):
                detail = f"{quoted(player)} lost, so write this with a minus sign."
                raise Refusal("loss_without_minus", detail, "ruling", field, player)
    if stakes.point_value:
        _check_units(ruling, readings, stakes, rules)
        _check_rake(ruling, stakes, rules)


def _check_payouts(readings: Readings, match: MatchState) -> None:
    paid = sum(each for claim, each in readings.claims.items() if claim.field == "payouts")
    if not paid or (unit := 10**match.currency.decimals) == 1:
        return
    # A rake that is not stated is taken to be at most a half.
    least = match.prize if match.rake else match.prize / 2
    if paid % unit == 0 and least <= paid // unit <= match.prize:
        raise Refusal("minor_units", _MINOR_UNITS.format("The payouts seem"), "ruling", "payouts")
    if paid * unit == match.prize:
        raise Refusal("minor_units", _MINOR_UNITS.format("The fee seems"), "game", "entry_fee")


def _check_rake(ruling: DealRuling, stakes: Stakes, rules: Rules) -> None:
    amounts = ruling.amounts.values()
    lost, kept = -sum(each for each in amounts if each < 0), -sum(amounts)
    if 0 < stakes.rake < 1 and 0 < kept == rake_on(lost, 100 * stakes.rake, rules.rake_rounding):
        detail = f"The amounts have a rake of {100 * stakes.rake:f}%. Write rake_percent as that."
        raise Refusal("rake_as_fraction", detail, "ruling", "amounts")


def _right_figures(claim: Claim, readings: Readings) -> list[int]:
    """Return the player's net or amount in each reading, as far as the seats that were sent go."""
    deals = [case.deal for case in readings.cases if case.deal]
    if claim.field == "net":
        return [deal.nets[claim.player or ""] for deal in deals]
    results = (result for deal in deals for result in deal.results if result.id == claim.player)
    return [result.amount for result in results if result.amount is not None]


def _lacks_its_minus(
    claim: Claim, figures: Mapping[str, int], ruling: DealRuling, readings: Readings, rules: Rules
) -> bool:
    player = claim.player or ""
    if figures[player] <= 0 or ruling.charges_alone.gives_the_win_to(player):
        return False
    if figures[player] in (right := _right_figures(claim, readings)):
        return False
    is_right_but_for_it = -figures[player] in right
    has_no_signs, is_charged = min(figures.values()) >= 0, bool(ruling.points.get(player))
    if rules.has_value_cards:  # A player who is charged can still gain in all.
        return is_right_but_for_it and (has_no_signs or is_charged)
    if is_charged:
        return max(right, default=0) <= 0 or ruling.has_another_winner_than(player)
    has_rival = ruling.winner is not None or len(ruling.gainers) > 1
    # Any one of these alone may come from a platform that paid the wrong player.
    signs = [is_right_but_for_it, has_no_signs, has_rival]
    return max(right, default=0) < 0 and signs.count(True) > 1


def _check_units(ruling: DealRuling, readings: Readings, stakes: Stakes, rules: Rules) -> None:
    value, currency = stakes.point_value or Decimal(0), stakes.currency
    unit: int = 10**currency.decimals
    most = most_points(rules.hand_size, rules)

    def losses(player: str, is_beyond_any_charge: bool) -> set[int]:
        """The points that the player lost by the ruling, or else could have lost."""
        if not rules.has_value_cards and (points := ruling.points.get(player)):
            return {rules.capped_loss(points)}
        right = {-net for net in _right_figures(Claim("net", player), readings) if net < 0}
        is_any = is_beyond_any_charge and not rules.has_value_cards
        return right | set(range(2, most + 1)) if is_any else right

    nets = {player: -net for player, net in ruling.nets.items() if net < 0}
    if nets and all(
        lost not in (points := losses(player, lost > most)) and lost / value in points
        for player, lost in nets.items()
    ):
        detail = "The net is right as money, but net is in points. Give money as an amount."
        raise Refusal("net_in_money", detail, "ruling", "net")

    paid = {player: -amount for player, amount in ruling.amounts.items() if amount < 0}
    prices = {
        player: {
            currency.price(points, value)
            for points in (
                {nets[player]} if player in nets else losses(player, lost > most * value * unit)
            )
        }
        for player, lost in paid.items()
    }
    gains = {player: amount for player, amount in ruling.amounts.items() if amount > 0}
    if not paid:
        paid = gains
        prices = {each: set(_right_figures(Claim("amounts", each), readings)) for each in gains}
    if unit == 1 or not paid or any(paid[player] in prices[player] for player in paid):
        return

    def is_in_minor_units(player: str, price: int) -> bool:
        # Beside the charge that it prices, a wrong amount shows its unit too.
        if ruling.points.get(player) and not rules.has_value_cards:
            return paid[player] % unit == 0 and 2 * paid[player] >= price * unit
        return paid[player] % (price * unit) == 0

    if all(any(price and is_in_minor_units(p, price) for price in prices[p]) for p in paid):
        detail = _MINOR_UNITS.format("The amounts seem") + _IN_A_TABLE.format("amount")
        raise Refusal("minor_units", detail, "ruling", "amounts")
    if all(paid[player] * unit in prices[player] for player in paid):
        detail = _MINOR_UNITS.format("The point_value seems") + _IN_A_TABLE.format("point_value")
        raise Refusal("minor_units", detail, "ruling", "amounts")
