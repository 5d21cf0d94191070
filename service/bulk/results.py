"""What a bulk audit writes: a result for each line, and the summary of them all."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from service.wire.strict_json import Json, dumps
from solver.core.money import EXACT
from solver.core.words import count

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
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_BAD_LINES_SHOWN = 10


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
    if "error" in result:
        return [*start, "unreadable", "", "", "", "", _errors(result)]
    differences = [
        f"{' of '.join([each['field'], *filter(None, [each.get('player')])])}: "
        f"ruled {_plain(each['ruled'])}, correct {_plain(each['correct'])}"
        for each in result["differences"]
    ]
    owed = (f"{amount:f}" if amount else "" for amount in _owed(result))
    rules = "; ".join(_changes(result))
    return [
        *start,
        result["finding"],
        "; ".join(differences),
        *owed,
        rules,
        " ".join(result["explanation"]),
    ]


def _plain(value: object) -> str:
    return str(value) if isinstance(value, str) else dumps(value).decode()


def _errors(result: Json) -> str:
    return " ".join(
        f"{error['pointer'][2:]}: {error['detail']}".removeprefix(": ")
        for error in result["error"]["errors"]
    )


def _changes(result: Json) -> list[str]:
    return [f"{each['setting']}={_plain(each['value'])}" for each in result["would_hold_under"]]


def _owed(result: Json) -> tuple[Decimal, Decimal]:
    """To players, and to the platform."""
    owed = {"player": Decimal(0), "platform": Decimal(0)}
    for difference in result["differences"]:
        if debt := difference.get("owed"):
            owed[debt["to"]] = EXACT.add(owed[debt["to"]], Decimal(debt["amount"]))
    return owed["player"], owed["platform"]


@dataclass
class Summary:
    findings: Counter[str] = field(default_factory=Counter)
    house_rules: Counter[str] = field(default_factory=Counter)
    to_players: Decimal = Decimal(0)
    to_platform: Decimal = Decimal(0)
    bad_lines: list[str] = field(default_factory=list)

    def count(self, result: Json) -> None:
        finding = result.get("finding", "unreadable")
        self.findings[finding] += 1
        if finding == "unreadable":
            self.bad_lines.append(f"Line {result['line']}: {_errors(result)}")
        elif finding == "overturned":
            self.house_rules.update(_changes(result))
            self._owe(*_owed(result))

    def add(self, later: "Summary") -> None:
        self.findings += later.findings
        self.house_rules += later.house_rules
        self._owe(later.to_players, later.to_platform)
        self.bad_lines = (self.bad_lines + later.bad_lines)[:_BAD_LINES_SHOWN]

    def _owe(self, to_players: Decimal, to_platform: Decimal) -> None:
        self.to_players = EXACT.add(self.to_players, to_players)
        self.to_platform = EXACT.add(self.to_platform, to_platform)

    def in_lines(self) -> Iterator[str]:
        found = self.findings
        yield from self.bad_lines
        if more := found["unreadable"] - len(self.bad_lines):
            yield f"The results name {count(more, 'more unreadable line')}."
        kinds = ("upheld", "overturned", "undecidable", "unreadable")
        yield (
            f"{count(found.total(), 'ruling')}: "
            + ", ".join(f"{found[k]} {k}" for k in kinds)
            + "."
        )
        yield f"Owed to players: {self.to_players:f}. Owed to the platform: {self.to_platform:f}."
        overturned = found["overturned"]
        for rule, explained in self.house_rules.most_common(3):
            yield f"The house rule {rule} would explain {explained} of the {overturned} overturned."
        if overturned and not self.house_rules:
            yield "No single house rule would explain any that were overturned."
