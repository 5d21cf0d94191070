"""What a bulk audit writes for each ruling."""

import csv
import io
from collections.abc import Iterable
from decimal import Decimal

from service.wire.strict_json import Json, dumps
from solver.core.money import EXACT

CSV_COLUMNS = (
    "line",
    "id",
    "finding",
    "differences",
    "owed_to_players",
    "owed_to_platform",
    "would_hold_under",
    "explanation",
)
LATER_COLUMNS = ("unpriced", "remedies")  # After `file`, so that no column ever moves.
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def csv_header(delimiter: str | None, *, with_files: bool) -> str:
    names = [*CSV_COLUMNS, *["file"] * with_files, *LATER_COLUMNS]
    return csv_line(names, delimiter) if delimiter else ""


def csv_line(cells: Iterable[object], delimiter: str) -> str:
    line = io.StringIO()
    writer = csv.writer(
        line, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n"
    )
    writer.writerow([_inert(cell) if isinstance(cell, str) else cell for cell in cells])
    return line.getvalue()


def _inert(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    risky = text.lstrip().startswith(_FORMULA_STARTS) or not text[:1].isprintable()
    return "'" + text if risky else text


def as_cells(result: Json) -> list[object]:
    start = [result["line"], result.get("id", "")]
    end = [result["file"]] if "file" in result else []
    said = [f"On the sheet {result['sheet']}."] if "sheet" in result else []
    if "error" in result:
        explanation = " ".join([errors_of(result), *said])
        return [*start, "unreadable", "", "", "", "", explanation, *end, "", ""]
    differences = [
        f"{' of '.join([each['field'], *filter(None, [each.get('player')])])}: "
        f"ruled {_plain(each['ruled'])}, correct {_plain(each['correct'])}"
        for each in result["differences"]
    ]
    *owed, remedies = (f"{amount:f}" if amount else "" for amount in sums_in(result))
    unpriced = (
        " for ".join(filter(None, [each["code"], each["player"]])) for each in result["unpriced"]
    )
    warnings = [each["detail"] for each in result["warnings"]]
    rules = "; ".join(_changes(result))
    return [
        *start,
        result["finding"],
        "; ".join(differences),
        *owed,
        rules,
        " ".join(
            [*result["explanation"], *warnings, *said, *filter(None, [result.get("warning")])]
        ),
        *end,
        "; ".join(unpriced),
        remedies,
    ]


def _plain(value: object) -> str:
    return str(value) if isinstance(value, str) else dumps(value).decode()


def errors_of(result: Json) -> str:
    return " ".join(
        f"{place}: {error['detail']}" if (place := error["pointer"][2:]) else error["detail"]
        for error in result["error"]["errors"]
    )


def _changes(result: Json) -> list[str]:
    return [f"{each['setting']}={_plain(each['value'])}" for each in result["would_hold_under"]]


def sums_in(result: Json) -> tuple[Decimal, Decimal, Decimal]:
    """Owed to players, owed to the platform, and remedies."""
    sums = dict.fromkeys(("player", "platform", "remedy"), Decimal(0))
    for each in (*result["owed"], *result["remedies"]):
        kind = each.get("to", "remedy")
        sums[kind] = EXACT.add(sums[kind], Decimal(each["amount"]))
    return sums["player"], sums["platform"], sums["remedy"]


def place_of(result: Json) -> str:
    within = [result[name] for name in ("file", "sheet") if name in result]
    return ", ".join([*within, f"line {result['line']}"]) if within else f"Line {result['line']}"
