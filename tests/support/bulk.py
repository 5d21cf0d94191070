"""Files for `rummy-referee audit`, and reading its results."""

import csv
import io
import json
from decimal import Decimal

import pyarrow
from openpyxl import Workbook
from pyarrow import parquet

from tests.support.client import SPOILT
from tests.support.contract import ROOT

CASES = ROOT / "tests" / "cases"
LINE = json.dumps({"hand": SPOILT, "ruling": {"valid": True}}) + "\n"


def sheet(rows, delimiter=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=end).writerows(rows)
    return text.getvalue()


def workbook(*tables):
    book, file = Workbook(), io.BytesIO()
    for number, rows in enumerate(tables):
        page = book.create_sheet(f"day {number}")
        for row in rows:
            page.append(row)
    book.save(file)
    return file.getvalue()


def as_parquet(**columns):
    file = io.BytesIO()
    parquet.write_table(pyarrow.table(columns), file)
    return file.getvalue()


def codes(results):
    return [
        (each["line"], each.get("finding") or each["error"]["errors"][0]["code"])
        for each in results
    ]


def rows_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def sums_in(refunds):
    """Each player's total of each kind, under a key such as "b refund"."""
    sums = {}
    for row in refunds:
        key = f"{row['player']} {row['kind']}"
        sums[key] = sums.get(key, 0) + Decimal(row["amount"] or 0)
    return {key: str(total) if total else "" for key, total in sums.items()}
