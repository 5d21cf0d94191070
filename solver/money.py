"""Money is a whole number of minor units. Sums use only whole numbers, so no digit is ever lost."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Context, Decimal
from typing import NamedTuple

from solver.errors import Refusal, Step, count
from solver.messages import N_, Message, Money

EXACT = Context(prec=100)  # The default of 28 digits could round a sum.


class Currency(NamedTuple):
    """A currency's number of decimal places, which converts amounts to and from minor units."""

    decimals: int = 2

    def exactly(self, amount: Decimal, *path: Step) -> int:
        """Return an amount in minor units. Refuse one with a fraction of a unit."""
        numerator, denominator = amount.as_integer_ratio()
        units, fraction = divmod(numerator * 10**self.decimals, denominator)
        if fraction:
            places = count(self.decimals, "decimal place")
            detail = f"{amount:f} is finer than the minor unit: currency_decimals allows {places}."
            raise Refusal("finer_than_minor_unit", detail, *path)
        return int(units)

    def price(self, points: int, point_value: Decimal) -> int:
        """Return what the points cost in minor units, rounded half up.

        >>> Currency().price(3, Decimal("0.125"))
        38
        """
        numerator, denominator = point_value.as_integer_ratio()
        twice: int = 2 * points * numerator * 10**self.decimals
        return (twice + denominator) // (2 * denominator)

    def amount(self, units: int) -> Decimal:
        """Return minor units as an amount, with all the currency's decimal places.

        >>> Currency().amount(-5), Currency(0).amount(1200)
        (Decimal('-0.05'), Decimal('1200'))
        """
        return Decimal(f"{units}e-{self.decimals}")

    def figure(self, units: int) -> Money:
        """Return minor units as the figure of a message."""
        return Money(self.amount(units))

    def spell(self, units: int) -> str:
        """Return minor units as the text of an amount."""
        return f"{self.amount(units):f}"


@dataclass(frozen=True, kw_only=True)
class Rake:
    """The platform's percentage of the money, and the currency."""

    rake_percent: Decimal | None = None
    currency_decimals: int = 2
    currency_code: str | None = None  # Only passed on.

    @property
    def rake(self) -> Decimal:
        """The percentage, which is 0 unless it is stated."""
        return self.rake_percent or Decimal(0)

    @property
    def currency(self) -> Currency:
        """The currency that has `currency_decimals` decimal places."""
        return Currency(self.currency_decimals)


@dataclass(frozen=True, kw_only=True)
class Stakes(Rake):
    """The money terms of a deal: the rake, and what a point is worth, if anything."""

    point_value: Decimal | None = None


def rake_on(units: int, percent: Decimal, rounding: str) -> int:
    """Return the rake on an amount in minor units, rounded `down` or `half_up`.

    >>> rake_on(50, Decimal(15), "down"), rake_on(50, Decimal(15), "half_up")
    (7, 8)
    """
    numerator, denominator = percent.as_integer_ratio()
    half = 50 * denominator if rounding == "half_up" else 0
    return (units * numerator + half) // (100 * denominator)


def explain_rake(percent: Decimal, rake: Money, left: Money) -> list[Message]:
    if not percent:
        return []
    template = N_("A rake of {percent}% takes {rake}, and leaves {left}.")
    return [Message(template, percent=format(percent, "f"), rake=rake, left=left)]


def net_of_rake(units: int, percent: Decimal) -> int:
    """Return an amount less its rake, rounded down.

    The result can be one unit below `units - rake_on(...)`.
    """
    numerator, denominator = percent.as_integer_ratio()
    return units * (100 * denominator - numerator) // (100 * denominator)


def in_proportion(units: int, weights: Mapping[str, int]) -> dict[str, int]:
    """Divide the units among the players by weight, so that the shares add up exactly.

    Shares are rounded down. Odd units go to the largest remainders, then to those named first.

    >>> in_proportion(10, {"a": 1, "b": 2, "c": 1})
    {'a': 3, 'b': 5, 'c': 2}
    """
    if len(weights) == 1:
        return dict.fromkeys(weights, units)
    whole = sum(weights.values())
    shares = {player: units * weight // whole for player, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda player: -(units * weights[player] % whole))
    for player in by_remainder[: units - sum(shares.values())]:
        shares[player] += 1
    return shares


def equal_shares(units: int, players: Sequence[str]) -> dict[str, int]:
    """Divide the units evenly among the players. Odd units go to those named first."""
    return in_proportion(units, dict.fromkeys(players, 1))
