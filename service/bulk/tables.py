"""Workbooks and Parquet files, as rows of text like those of a CSV."""

import json
import os
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import IO, Any
from xml.etree import ElementTree
from zipfile import ZipFile

from service.wire.cell_parsers import has_two_readings
from solver.core.refusal import Refusal

Cells = Iterator[tuple[int, list[str]]]  # Each row with its number.

_BATCH_ROWS = 1000


class Formula(str):
    """A cell that holds a formula, and no value that was ever calculated from it."""


def as_cell(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, float):  # To the 15 digits that a spreadsheet shows.
        value = Decimal(f"{value:.15g}")
    if isinstance(value, Decimal):
        # As text, 1.250 could be thousands. A number cannot.
        return f"{value:f}0" if has_two_readings(f"{value:f}") else f"{value:f}"
    if isinstance(value, list | dict):
        return json.dumps(value, default=str)
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def sheets_in(file: IO[bytes]) -> Iterator[tuple[str, Cells]]:
    from openpyxl import load_workbook  # It is slow to load, and most runs never need it.

    try:
        values, formulas = (
            load_workbook(file, read_only=True, data_only=only) for only in (True, False)
        )
        no_results = (None, 0) if _awaits_calculation(file) else (None,)
    except Exception:  # A damaged archive fails in many ways.
        detail = "This is an archive, but no xlsx workbook. Save it as CSV, or unpack it."
        raise Refusal("not_text", detail) from None
    for sheet in formulas.worksheets:
        yield sheet.title, _rows_of(sheet, values[sheet.title], no_results)


def _awaits_calculation(file: IO[bytes]) -> bool:
    """A library that writes formulas stores 0 for each, and asks the reader to calculate them.

    openpyxl reports that request for every workbook, so it is read from the XML.
    """
    with ZipFile(file) as archive:
        settings = ElementTree.fromstring(archive.read("xl/workbook.xml")).find("{*}calcPr")
    return settings is not None and settings.get("fullCalcOnLoad") in ("1", "true")


# In a number format, a % that is quoted or escaped is only drawn, and does not scale the value.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')


def _shown(cell: Any) -> str:
    """A cell that shows 10% holds 0.1."""
    is_percent = type(cell.value) in (int, float) and "%" in _LITERAL.sub("", cell.number_format)
    return f"{as_cell(cell.value * 100.0)}%" if is_percent else as_cell(cell.value)


def _rows_of(sheet: Any, calculated: Any, no_results: tuple[object, ...]) -> Cells:
    from openpyxl.utils.escape import unescape

    for each in (sheet, calculated):
        each.reset_dimensions()  # Some programs state them wrongly, and rows would be lost.
    results = enumerate(calculated.iter_rows(), 1)
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [unescape(_shown(cell)) for cell in row]
        if any(cell.data_type == "f" for cell in row):
            for at, result in enumerate(next(each for n, each in results if n == number)):
                if row[at].data_type == "f":
                    is_missing = result.data_type == "n" and result.value in no_results
                    cells[at] = Formula(cells[at]) if is_missing else unescape(_shown(result))
        yield number, cells


def parquet_rows(file: IO[bytes]) -> Cells:
    """The names of its columns are row 0."""
    # Arrow's own allocator grows with the file. It reads this when it is imported.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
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
            for row in zip(*map(_cells_of, batch.columns), strict=True):
                yield (number := number + 1), list(row)
    except pyarrow.ArrowException as error:
        raise Refusal("not_text", f"This Parquet file cannot be read: {error}") from None


def _cells_of(column: Any) -> list[str]:
    import pyarrow

    # As Arrow's text, a 32-bit 0.1 is still 0.1, and a time may be finer or later than Python's.
    as_text = column.type == pyarrow.float32() or pyarrow.types.is_temporal(column.type)
    try:
        return list(map(as_cell, (column.cast("string") if as_text else column).to_pylist()))
    except (ValueError, OverflowError, pyarrow.ArrowNotImplementedError):
        # Such a time may also lie inside a list or a struct.
        return [column.slice(at, 1).to_string(skip_new_lines=True) for at in range(len(column))]
