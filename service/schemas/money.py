"""The fields that hold money. An amount is read from its exact text, and is never a float."""

import re
from decimal import Decimal
from typing import Any

from service.schemas.fields import Field, Text, WholeNumber, wrong_type
from service.wire.strict_json import Json
from solver.errors import Refusal, quoted

MOST_STAKED = 10**15
MOST_SETTLED = 10**24  # Above anything that the largest stake can come to.
MAX_CURRENCY_DECIMALS = 8
MAX_CURRENCY_LENGTH = 16
_MAX_PLACES = 18
_DECIMAL = re.compile(r"[+-]?([0-9]{1,40}(\.[0-9]{0,40})?|\.[0-9]{1,40})([eE][+-]?[0-9]{1,9})?")


class Money(Field[Decimal]):
    """An amount in an answer."""

    component = "Money"
    json_schema: Json = {
        "type": "string",
        "pattern": r"^-?[0-9]+(\.[0-9]+)?$",
        "examples": ["-20.00"],
    }

    def write(self, value: Decimal) -> str:
        return f"{value:f}"


class Amount(Money):
    """An amount in a request: won, or if negative, lost."""

    component, lowest, highest = "Amount", -MOST_SETTLED, MOST_SETTLED

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        about = (
            f"A decimal from {self.lowest:,} to {self.highest:,}, with at most {_MAX_PLACES} "
            "places. It is best sent as text. A number is read from its exact text."
        )
        self.json_schema = {"description": about, "type": "string", "x-also": [{"type": "number"}]}

    def read(self, value: object) -> Decimal:
        if isinstance(value, str) and _DECIMAL.fullmatch(value.strip()):
            value = Decimal(value)
        if isinstance(value, bool) or not isinstance(value, int | Decimal):
            raise wrong_type('a decimal with a point and no grouping, such as "12.50"', value)
        number = Decimal(value)
        if not self.lowest <= number <= self.highest:
            wanted = f"a number from {self.lowest:,} to {self.highest:,}"
            raise Refusal("out_of_range", f"Expected {wanted}, not {quoted(value)}.")
        if abs(int(number.as_tuple().exponent)) > _MAX_PLACES:
            detail = (
                f"{quoted(value)} has more than {_MAX_PLACES} decimal places, or a wild exponent."
            )
            raise Refusal("out_of_range", detail)
        return number


class Payout(Amount):
    component, lowest = "Payout", 0


class Stake(Amount):
    component, lowest, highest = "Stake", 0, MOST_STAKED


class Percent(Amount):
    component, lowest, highest = "Percent", 0, 100


class CurrencyDecimals(WholeNumber):
    component = "CurrencyDecimals"
    json_schema = {
        "description": "Sets the minor unit. Only a point's value may be finer than it. "
        "By default 2."
    }

    def __init__(self) -> None:
        super().__init__(0, MAX_CURRENCY_DECIMALS)


class CurrencyCode(Text):
    component = "CurrencyCode"
    json_schema = {"description": "Any short code, such as `INR` or `CHIPS`. It is only a label."}

    def __init__(self) -> None:
        super().__init__(MAX_CURRENCY_LENGTH, data_key="currency")
