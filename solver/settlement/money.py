"""Money is a whole number of minor units. Fractions carry the sums, so no digit is ever lost."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import floor

from solver.refusal import Refusal, Step
from solver.words import count


@dataclass(frozen=True, slots=True)
class Currency:
    decimals: int = 2

    def exactly(self, amount: Decimal, *path: Step) -> int:
        """An amount in minor units. One that is finer than they are is refused, not rounded."""
        units: Fraction = Fraction(amount) * 10**self.decimals
        if units.denominator != 1:
            places = count(self.decimals, "decimal place")
            detail = f"{amount:f} is finer than the minor unit: currency_decimals allows {places}."
            raise Refusal("finer_than_minor_unit", detail, *path)
        return units.numerator

    def price(self, points: int, point_value: Decimal) -> int:
        """Rounded half up.

        >>> Currency().price(3, Decimal("0.125"))
        38
        """
        units: Fraction = points * Fraction(point_value) * 10**self.decimals
        return floor(units + Fraction(1, 2))

    def spell(self, units: int) -> str:
        """
        >>> Currency().spell(-5), Currency(0).spell(1200)
        ('-0.05', '1200')
        """
        return f"{Decimal(f'{units}e-{self.decimals}'):f}"


def rake_on(units: int, percent: Decimal) -> int:
    """Rounded down."""
    return units * Fraction(percent) // 100


def net_of_rake(units: int, percent: Decimal) -> int:
    """Rounded down, so it can be one less than the amount less `rake_on` it."""
    return units * (100 - Fraction(percent)) // 100


def equal_shares(units: int, players: Sequence[str]) -> dict[str, int]:
    """Odd units go to the players named first."""
    share, odd = divmod(units, len(players))
    return {player: share + (place < odd) for place, player in enumerate(players)}
