"""The sheets of an xlsx workbook, as rows of text. Slow to import, and most runs never need it."""

import re
from collections.abc import Iterator
from typing import IO, Any
from xml.etree import ElementTree

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import MAX_ROW, SHARED_STRINGS

from service.history.read.typed_cells import Cells, Formula, as_cell, as_rounded
from solver.errors import Refusal, quoted

# openpyxl makes every empty cell before a far one, so a tiny file can take minutes.
_WIDE_COLUMNS, _MOST_WIDE_ROWS = 1_000, 200
_KEPT_BY_A_SPREADSHEET = 15  # Digits. It writes any further ones as 0.

# In a number format, a % that is quoted or escaped is only drawn, and does not scale the value.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')


class _Reader(ExcelReader):
    def read_strings(self) -> None:
        """Keep the escapes. openpyxl undoes one kind, and the rest then look like text."""
        if part := self.package.find(SHARED_STRINGS):  # type: ignore[no-untyped-call]
            with self.archive.open(part.PartName[1:]) as strings:
                for _, node in ElementTree.iterparse(strings):
                    if node.tag.endswith("}si"):
                        runs = [*node.findall("{*}t"), *node.findall("{*}r/{*}t")]
                        self.shared_strings.append("".join(run.text or "" for run in runs))
                        node.clear()

    @property
    def awaits_calculation(self) -> bool:
        """A library that writes formulas stores 0 for each, and asks the reader to calculate them.

        openpyxl reports that request for every workbook, so it is read from the XML.
        """
        book = ElementTree.fromstring(self.archive.read(self.parser.workbook_part_name))
        settings = book.find("{*}calcPr")
        return settings is not None and settings.get("fullCalcOnLoad") in ("1", "true")


def sheets_in(file: IO[bytes]) -> Iterator[tuple[str, Cells]]:
    try:
        values, formulas = (_Reader(file, True, data_only=only) for only in (True, False))
        values.read()
        formulas.read()
        no_results = (None, 0) if values.awaits_calculation else (None,)
    except Exception:  # A damaged archive fails in many ways.
        detail = "This is an archive, but no xlsx workbook. Save it as CSV, or unpack it."
        raise Refusal("not_text", detail) from None
    for sheet in formulas.wb.worksheets:
        yield sheet.title, _rows_of(sheet, values.wb[sheet.title], no_results)


def _rows_of(sheet: Any, calculated: Any, no_results: tuple[object, ...]) -> Cells:
    results = _filled_rows(calculated)
    for number, row in _filled_rows(sheet):
        cells = ["" if cell.value is None else _shown(cell) for cell in row]
        if any(cell.data_type == "f" for cell in row):
            for at, result in enumerate(next(each for n, each in results if n == number)):
                if row[at].data_type == "f":
                    is_missing = result.data_type == "n" and result.value in no_results
                    cells[at] = Formula(cells[at]) if is_missing else _shown(result)
        yield number, cells


def _filled_rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # Some programs state them wrongly, and rows would be lost.
    wide_rows = 0
    try:
        for number, row in enumerate(sheet.iter_rows(), 1):
            wide_rows += len(row) > _WIDE_COLUMNS
            if number > MAX_ROW:
                problem = f"goes past row {MAX_ROW:,}"
                break
            if wide_rows > _MOST_WIDE_ROWS:
                problem = f"has over {_MOST_WIDE_ROWS} rows that go past column {_WIDE_COLUMNS:,}"
                break
            if row:
                yield number, row
        else:
            return
    except Exception:  # As above.
        problem = "is damaged or cut off"
    raise Refusal("not_text", f"The sheet {quoted(sheet.title)} {problem}. Save it as CSV.")


def _shown(cell: Any) -> str:
    value = cell.value
    if type(value) in (int, float):
        if "%" in _LITERAL.sub("", cell.number_format):  # A cell that shows 10% holds 0.1.
            return f"{as_cell(value * 100.0)}%"
        if abs(value) >= 10**_KEPT_BY_A_SPREADSHEET and not value % 10:
            return as_rounded(value)
        return as_cell(float(value))
    return unescape(as_cell(value))
