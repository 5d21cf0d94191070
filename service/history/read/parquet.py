"""Parquet files, as rows of text."""

import os
from typing import IO, Any

from service.config import how_to_get
from service.history.read.typed_cells import Cells, as_cell, as_rounded
from solver.errors import Refusal

_BATCH_ROWS = 1000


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
