"""What many inputs have: a field that is left out, and a whole number with a decimal point."""

from decimal import Decimal
from enum import Enum, auto


class LeftOut(Enum):
    """The mark of a field that was not sent, for fields in which null has a meaning."""

    LEFT_OUT = auto()


LEFT_OUT = LeftOut.LEFT_OUT

EXACT_IN_A_FLOAT = 2**53  # Past this, a number written with a point may have lost digits.


def as_whole(value: object) -> object:
    """Return 23 for 23.0, which is how many programs write it. Leave any other value as it is."""
    if isinstance(value, (Decimal, float)) and abs(float(value)) < EXACT_IN_A_FLOAT:
        return int(value) if value == int(value) else value
    return value
