"""What a bulk audit comes to: its findings, its money, and the patterns in what is not upheld."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from service.bulk.results import errors_of, owed_in, place_of
from service.bulk.sheet import Header
from service.wire.strict_json import Json
from solver.core.money import EXACT
from solver.core.refusal import quoted
from solver.core.words import count

FINDINGS = ("upheld", "overturned", "undecidable", "unreadable")
_LINES_SHOWN = 10


class Pattern(NamedTuple):
    rulings: int
    to_players: Decimal
    to_platform: Decimal
    example: str  # Where the first of them is.
    explanation: list[str]  # Of that one.

    def plus(self, later: "Pattern") -> "Pattern":
        return self._replace(
            rulings=self.rulings + later.rulings,
            to_players=EXACT.add(self.to_players, later.to_players),
            to_platform=EXACT.add(self.to_platform, later.to_platform),
        )


@dataclass
class Summary:
    findings: Counter[str] = field(default_factory=Counter)
    patterns: dict[str, Pattern] = field(default_factory=dict)
    explained: int = 0  # Overturned, but right under some single change.
    bad_lines: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    headers: set[Header] = field(default_factory=set)

    def count(self, result: Json, pattern: str) -> None:
        finding = result.get("finding", "unreadable")
        self.findings[finding] += 1
        if finding == "unreadable":
            self.bad_lines.append(f"{place_of(result)}: {errors_of(result)}")
            return
        if "warning" in result:
            self.warnings.append(f"{place_of(result)}: {result['warning']}")
        if finding != "upheld":
            self.explained += finding == "overturned" and bool(result["would_hold_under"])
            example = place_of(result) + (f", id {quoted(result['id'])}" if "id" in result else "")
            self._note(pattern, Pattern(1, *owed_in(result), example, result["explanation"]))

    def _note(self, name: str, more: Pattern) -> None:
        self.patterns[name] = self.patterns[name].plus(more) if name in self.patterns else more

    def add(self, later: "Summary") -> None:
        self.findings += later.findings
        self.explained += later.explained
        self.headers |= later.headers
        self.bad_lines = (self.bad_lines + later.bad_lines)[:_LINES_SHOWN]
        self.warnings = (self.warnings + later.warnings)[:_LINES_SHOWN]
        for name, pattern in later.patterns.items():
            self._note(name, pattern)

    @property
    def total(self) -> Pattern:
        total = Pattern(0, Decimal(0), Decimal(0), "", [])
        for pattern in self.patterns.values():
            total = total.plus(pattern)
        return total

    @property
    def commonest_first(self) -> list[tuple[str, Pattern]]:
        return sorted(self.patterns.items(), key=lambda each: -each[1].rulings)

    def cautions(self) -> Iterator[str]:
        if ignored := sorted({name for header in self.headers for name in header.ignored}):
            yield f"Columns not read: {', '.join(map(quoted, ignored))}."
        yield from self.bad_lines
        if more := self.findings["unreadable"] - len(self.bad_lines):
            yield f"The results name {count(more, 'more unreadable line')}."
        yield from self.warnings

    def advice(self) -> Iterator[str]:
        """No setting is named: one that explains many rulings may overturn more."""
        if overturned := self.findings["overturned"]:
            if unexplained := overturned - self.explained:
                yield f"No single house rule explains {unexplained} of the {overturned} overturned."
            yield "To see if other rules would uphold more on the whole, run: rummy-referee fit"

    def in_lines(self) -> Iterator[str]:
        yield from self.cautions()
        found, total = self.findings, self.total
        counts = ", ".join(f"{found[finding]} {finding}" for finding in FINDINGS)
        yield f"{count(found.total(), 'ruling')}: {counts}."
        yield f"Owed to players: {total.to_players:f}. Owed to the platform: {total.to_platform:f}."
        for name, (rulings, to_players, to_platform, example, _) in self.commonest_first:
            owed = [
                f"{amount:f} to {whom}"
                for amount, whom in ((to_players, "players"), (to_platform, "the platform"))
                if amount
            ]
            yield f"  {name}: {', '.join([str(rulings), *owed])} (first: {example})"
        yield from self.advice()
