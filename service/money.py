"""Amounts in a request. They are read from their exact text, and are never floats."""

import re
from decimal import Decimal
from typing import Any

from service import fields
from service.strict_json import Json
from solver.refusal import Refusal, quoted
from solver.settlement.deal import Stakes
from solver.settlement.money import Currency

MOST_STAKED = 10**15
MOST_SETTLED = 10**24  # Above anything that the largest stake can come to.
MAX_CURRENCY_DECIMALS = 8
_MAX_PLACES = 18
_DECIMAL = re.compile(r"[+-]?([0-9]{1,40}(\.[0-9]{0,40})?|\.[0-9]{1,40})([eE][+-]?[0-9]{1,9})?")


def amount(lowest: int, highest: int, **options: Any) -> fields.Value[Decimal]:
    def read(value: object) -> Decimal:
        if isinstance(value, str) and _DECIMAL.fullmatch(value.strip()):
            value = Decimal(value)
        if isinstance(value, bool) or not isinstance(value, int | Decimal):
            raise fields.wrong_type(
                'a decimal with a point and no grouping, such as "12.50"', value
            )
        number = Decimal(value)
        if not lowest <= number <= highest:
            detail = f"Expected a number from {lowest:,} to {highest:,}, not {quoted(value)}."
            raise Refusal("out_of_range", detail)
        if abs(int(number.as_tuple().exponent)) > _MAX_PLACES:
            detail = (
                f"{quoted(value)} has more than {_MAX_PLACES} decimal places, or a wild exponent."
            )
            raise Refusal("out_of_range", detail)
        return number

    return fields.Value(read, lambda number: f"{number:f}", **options)


class MoneyForm(fields.Form):
    rake_percent = amount(0, 100, default=Decimal(0))
    currency_decimals = fields.integer(0, MAX_CURRENCY_DECIMALS, default=2)


class StakesForm(MoneyForm):
    point_value = amount(0, MOST_STAKED)


def currency_of(request: Json) -> Currency:
    return Currency(request["currency_decimals"]) if "currency_decimals" in request else Currency()


def stakes_of(request: Json) -> Stakes | None:
    if "point_value" not in request:
        return None
    return Stakes(request["point_value"], request["rake_percent"], currency_of(request))
