"""The line that an audit writes for each ruling, as JSON or as CSV."""

import csv
import io
from collections.abc import Iterable, Mapping
from decimal import Decimal

from service.history.items import DealRows, Entry, GameRows, Gathered, Item, Row, place_of
from service.schemas.audits import write_finding
from service.strict_json import Json, dumps
from solver.audit.audit import AuditResult
from solver.audit.explanation import explain_finding, in_words
from solver.audit.findings import Finding
from solver.messages import _
from solver.money import EXACT
from solver.rules.setting import Subject

CSV_COLUMNS = (
    "line",
    "id",
    "finding",
    "differences",
    "owed_to_players",
    "owed_to_platform",
    "would_hold_under",
    "explanation",
    "unpriced",
    "remedies",
    "player",
    "at",
    "missing",
    "currency",
    "brand",
    "game_id",
    "file",
)
_SHORT = (Subject.HAND, Subject.DEAL)  # If upheld, these get one sentence.
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def csv_line(cells: Iterable[object], delimiter: str) -> str:
    line = io.StringIO()
    writer = csv.writer(
        line, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n"
    )
    writer.writerow(
        [_escape_formula(cell) if cell and isinstance(cell, str) else cell for cell in cells]
    )
    return line.getvalue()


def _escape_formula(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    risky = text.lstrip().startswith(_FORMULA_STARTS) or not text[:1].isprintable()
    return "'" + text if risky else text


def result_of(item: Item, entry: Entry, answer: Mapping[str, object]) -> Json:
    """Return an answer or an error, with where its ruling stands and what it is called."""
    result = {"line": item.number, **entry.labels, **answer}
    if item.file:
        result["file"] = item.file
    first = item.rows[0] if isinstance(item, Gathered) else item
    if isinstance(first, Row) and first.header.sheet:
        result["sheet"] = first.header.sheet
    if isinstance(item, DealRows):
        result["rows"] = [place_of(row) for row in item.rows]
    if isinstance(item, GameRows) and "error" in result:
        result["deals"] = {at: "; ".join(map(place_of, rows)) for at, rows in entry.places.items()}
    if entry.warnings:
        result["warning"] = " ".join(entry.warnings)
    return result


def json_line(result: Json) -> str:
    return dumps(result).decode() + "\n"


def cells_of_an_error(result: Json) -> list[object]:
    return _cells(result, "unreadable", ["", "", "", ""], [errors_of(result)], ["", ""])


def cells_of_an_audit(labels: Json, audit: AuditResult) -> list[object]:
    """A table has no hands, so most rulings need no best grouping, and no account."""
    if audit.finding is Finding.UPHELD and audit.subject in _SHORT and not audit.sums.entries:
        said = in_words([explain_finding(audit), *audit.case.warnings])
        return _cells(labels, audit.finding, ["", "", "", ""], said, ["", ""])
    result: Json = {**labels, **write_finding(audit)}
    differences = [
        f"{' of '.join([each['field'], *filter(None, [each.get('player')])])}: "
        f"ruled {_plain(each['ruled'])}, correct {_bounds(each) or _plain(each['correct'])}"
        for each in result["differences"]
    ]
    *owed, remedies = (f"{amount:f}" if amount else "" for amount in _sums_in(result))
    unpriced = (
        ": ".join(filter(None, [_about(each["code"], each), _bounds(each)]))
        for each in result["unpriced"]
    )
    figures = ["; ".join(differences), *owed, "; ".join(_changes(result))]
    said = [*result["explanation"], *(each["detail"] for each in result["warnings"])]
    return _cells(result, result["finding"], figures, said, ["; ".join(unpriced), remedies])


def _cells(
    result: Json, finding: str, figures: list[str], said: list[str], later: list[str]
) -> list[object]:
    notes = [_("On the sheet {sheet}.", sheet=result["sheet"])] if "sheet" in result else []
    if "rows" in result:
        notes.append(_("The deal's rows: {rows}.", rows="; ".join(result["rows"])))
    return [
        result["line"],
        result.get("id", ""),
        finding,
        *figures,
        " ".join([*said, *notes, *filter(None, [result.get("warning")])]),
        *later,
        result.get("player", ""),
        _plain(result.get("at", "")),
        "; ".join({_about(each["field"], each): None for each in result.get("missing", ())}),
        result.get("currency", ""),
        result.get("brand", ""),
        result.get("game_id", ""),
        result.get("file", ""),
    ]


def _about(name: str, entry: Json) -> str:
    return f"{name} for {entry['player']}" if entry["player"] else str(name)


def _bounds(entry: Json) -> str:
    ends = ((name.replace("_", " "), entry.get(name)) for name in ("at_least", "at_most"))
    return " and ".join(f"{name} {bound}" for name, bound in ends if bound is not None)


def _plain(value: object) -> str:
    return str(value) if isinstance(value, str) else dumps(value).decode()


def errors_of(result: Json) -> str:
    return " ".join(
        f"{place}: {error['detail']}" if (place := _pointed_at(error, result)) else error["detail"]
        for error in result["error"]["errors"]
    )


def _pointed_at(error: Json, result: Json) -> str:
    """A seat is named by its row, and a game's deal by its rows."""
    match error["pointer"].split("/")[1:]:
        case ["deal", "players", seat, *inside] if "rows" in result:
            return ", ".join([result["rows"][int(seat)], *inside[:1]])
        case ["game", "events", event, *inside] if event in result.get("deals", ()):
            return ", ".join([result["deals"][event], *filter(str.isidentifier, inside[-2:])])
    return str(error["pointer"][2:])


def _changes(result: Json) -> list[str]:
    return [f"{each['setting']}={_plain(each['value'])}" for each in result["would_hold_under"]]


def _sums_in(result: Json) -> tuple[Decimal, Decimal, Decimal]:
    """Owed to players, owed to the platform, and remedies."""
    sums = dict.fromkeys(("player", "platform", "remedy"), Decimal(0))
    for each in (*result["owed"], *result["remedies"]):
        kind = each.get("to", "remedy")
        sums[kind] = EXACT.add(sums[kind], Decimal(each["amount"]))
    return sums["player"], sums["platform"], sums["remedy"]
