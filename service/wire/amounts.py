"""Amounts in a request. They are read from their exact text, and are never floats."""

import re
from decimal import Decimal

from service.wire import fields
from solver.core.refusal import Refusal, quoted

MOST_STAKED = 10**15
MOST_SETTLED = 10**24  # Above anything that the largest stake can come to.
MAX_CURRENCY_DECIMALS = 8
_MAX_PLACES = 18
_DECIMAL = re.compile(r"[+-]?([0-9]{1,40}(\.[0-9]{0,40})?|\.[0-9]{1,40})([eE][+-]?[0-9]{1,9})?")


def amount(lowest: int, highest: int) -> fields.Kind:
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

    about = (
        f"A decimal from {lowest:,} to {highest:,}, with at most {_MAX_PLACES} places. It is best "
        "sent as text. A number is read from its exact text."
    )
    schema = {"description": about, "type": "string", "x-also": [{"type": "number"}]}
    return fields.Kind(read, schema, lambda number: f"{number:f}")
