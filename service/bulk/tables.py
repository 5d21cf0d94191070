"""Workbooks and Parquet files, as rows of text like those of a CSV."""

import json
from collections.abc import Iterator
from decimal import Decimal
from typing import IO, Any

from solver.core.refusal import Refusal

Cells = Iterator[tuple[int, list[str]]]  # Each row with its number.

_BATCH_ROWS = 1000


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):  # To the 15 digits that a spreadsheet shows.
        return f"{Decimal(f'{value:.15g}'):f}"
    if isinstance(value, list | dict):
        return json.dumps(value, default=str)
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def sheets_in(file: IO[bytes]) -> Iterator[tuple[str, Cells]]:
    from openpyxl import load_workbook  # It is slow to load, and most runs never need it.

    try:
        values, formulas = (
            load_workbook(file, read_only=True, data_only=only) for only in (True, False)
        )
    except Exception:  # A damaged archive fails in many ways.
        detail = "This is an archive, but no xlsx workbook. Save it as CSV, or unpack it."
        raise Refusal("not_text", detail) from None
    for sheet in formulas.worksheets:
        yield sheet.title, _rows_of(sheet, values[sheet.title])


def _rows_of(sheet: Any, worked_out: Any) -> Cells:
    for each in (sheet, worked_out):
        each.reset_dimensions()  # Some programs state them wrongly, and rows would be lost.
    results = enumerate(worked_out.iter_rows(), 1)
    for number, row in enumerate(sheet.iter_rows(), 1):
        values = [cell.value for cell in row]
        if any(cell.data_type == "f" for cell in row):
            # A formula that was never worked out stays as text, to be refused and not left out.
            shown = next(cells for at, cells in results if at == number)
            values = [
                formula if cell.value is None and cell.data_type == "n" else cell.value
                for formula, cell in zip(values, shown, strict=True)
            ]
        yield number, list(map(_as_text, values))


def parquet_rows(file: IO[bytes]) -> Cells:
    """The names of its columns are row 0."""
    try:
        import pyarrow
        from pyarrow import parquet
    except ImportError:
        detail = "Parquet needs an extra. In the checkout, run: pip install '.[parquet]'"
        raise Refusal("not_text", detail) from None
    try:
        table, number = parquet.ParquetFile(file, buffer_size=2**16, pre_buffer=False), 0
        yield 0, table.schema_arrow.names
        for batch in table.iter_batches(_BATCH_ROWS, use_threads=False):
            columns = [
                # As text, a 32-bit 0.1 is still 0.1.
                (each.cast("string") if each.type == pyarrow.float32() else each).to_pylist()
                for each in batch.columns
            ]
            for row in zip(*columns, strict=True):
                yield (number := number + 1), list(map(_as_text, row))
    except pyarrow.ArrowException as error:
        raise Refusal("not_text", f"This Parquet file cannot be read: {error}") from None
