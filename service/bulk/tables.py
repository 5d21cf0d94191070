"""Typed values and Parquet files, as rows of text like those of a CSV."""

import json
import os
from collections.abc import Iterator
from decimal import Decimal
from typing import IO, Any

from service.cell_parsers import has_two_readings
from service.config import how_to_get
from solver.errors import Refusal
from solver.inputs import EXACT_IN_A_FLOAT

Cells = Iterator[tuple[int, list[str]]]  # Each row with its number.

_BATCH_ROWS = 1000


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


def parquet_rows(file: IO[bytes]) -> Cells:
    """The names of its columns are row 0."""
    # Arrow's own allocator grows with the file. It reads this when it is imported.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    try:
        import pyarrow
        from pyarrow import parquet
    except ImportError:
        raise Refusal("not_text", how_to_get("Parquet", "parquet")) from None
    try:
        table, number = parquet.ParquetFile(file, buffer_size=2**16, pre_buffer=False), 0
        yield 0, table.schema_arrow.names
        for batch in table.iter_batches(_BATCH_ROWS, use_threads=False):
            for row in zip(*map(_cells_of, batch.columns), strict=True):
                yield (number := number + 1), list(row)
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        reason = " ".join(str(error).split())
        raise Refusal("not_text", f"This Parquet file cannot be read: {reason}") from None


def _cells_of(column: Any) -> list[str]:
    import pyarrow

    # As Arrow's text, a 32-bit 0.1 is still 0.1, and a time may be finer or later than Python's.
    if column.type == pyarrow.float32():
        numbers = [text and float(text) for text in column.cast("string").to_pylist()]
        return [as_rounded(n) if n and abs(n) >= 2**24 else as_cell(n) for n in numbers]
    as_text = pyarrow.types.is_temporal(column.type)
    try:
        return list(map(as_cell, (column.cast("string") if as_text else column).to_pylist()))
    except (ValueError, OverflowError, pyarrow.ArrowNotImplementedError):
        # Such a time may also lie inside a list or a struct.
        return [column.slice(at, 1).to_string(skip_new_lines=True) for at in range(len(column))]
