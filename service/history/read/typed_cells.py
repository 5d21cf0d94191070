"""Typed values, from Parquet, a workbook or JSON, as cells of text like those of a CSV."""

import json
from collections.abc import Iterator
from decimal import Decimal

from service.cell_parsers import has_two_readings
from solver.inputs import EXACT_IN_A_FLOAT

Cells = Iterator[tuple[int, list[str]]]  # Each row with its number.


class Formula(str):
    """A cell that holds a formula, and no value that was ever calculated from it."""


def as_cell(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, float):
        if abs(value) >= EXACT_IN_A_FLOAT:
            return as_rounded(value)
        # An id keeps every digit, and a fraction the 15 that a spreadsheet shows.
        value = int(value) if value.is_integer() else Decimal(f"{value:.15g}")
    if isinstance(value, Decimal):
        # As text, 1.250 could be thousands. A number cannot.
        return f"{value:f}0" if has_two_readings(f"{value:f}") else f"{value:f}"
    if isinstance(value, list | dict):
        return json.dumps(value, default=str)
    return _of_bytes(value) if isinstance(value, bytes) else str(value)


def as_rounded(number: float) -> str:
    """With an exponent, as a spreadsheet writes it in a CSV. No id in that form is accepted."""
    return f"{number:.16e}"


def _of_bytes(value: bytes) -> str:
    """Some programs store text as bytes. Any other bytes are an id, which must stay itself."""
    text = value.decode(errors="surrogateescape")
    return text if "".join(text.split()).isprintable() else value.hex()
