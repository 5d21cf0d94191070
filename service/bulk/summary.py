"""What a bulk audit comes to: its findings, its money, and the patterns in what is not upheld."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import reduce
from typing import NamedTuple

from service.bulk.results import errors_of, place_of, sums_in
from service.bulk.sheet import Header
from service.language.patterns import name_of
from service.wire.strict_json import Json
from solver.audit.audit import AuditResult
from solver.audit.patterns import pattern_of
from solver.core.money import EXACT
from solver.core.refusal import quoted
from solver.core.words import count

FINDINGS = ("upheld", "overturned", "undecidable", "unreadable")
_LINES_SHOWN = 10


class Pattern(NamedTuple):
    rulings: int = 0
    to_players: Decimal = Decimal(0)
    to_platform: Decimal = Decimal(0)
    remedies: Decimal = Decimal(0)
    overcharged: int = 0  # In points.
    undercharged: int = 0
    unpriced: int = 0  # Rulings with a wrong that has no sum.
    example: str = ""  # Where the first of them is.
    explanation: Sequence[str] = ()  # Of that one.

    def plus(self, later: "Pattern") -> "Pattern":
        return self._replace(
            rulings=self.rulings + later.rulings,
            to_players=EXACT.add(self.to_players, later.to_players),
            to_platform=EXACT.add(self.to_platform, later.to_platform),
            remedies=EXACT.add(self.remedies, later.remedies),
            overcharged=self.overcharged + later.overcharged,
            undercharged=self.undercharged + later.undercharged,
            unpriced=self.unpriced + later.unpriced,
        )

    def figures(self) -> Iterator[str]:
        """Those that are not 0."""
        for points, way in ((self.overcharged, "many"), (self.undercharged, "few")):
            if points:
                yield f"{count(points, 'point')} too {way}"
        for amount, kind in (
            (self.to_players, "to players"),
            (self.to_platform, "to the platform"),
            (self.remedies, "in remedies"),
        ):
            if amount:
                yield f"{amount:f} {kind}"
        if self.unpriced:
            yield f"{self.unpriced} not priced in full"


@dataclass
class Summary:
    findings: Counter[str] = field(default_factory=Counter)
    patterns: dict[str, Pattern] = field(default_factory=dict)
    explained: int = 0  # Overturned, but right under some single change.
    why_unpriced: Counter[str] = field(default_factory=Counter)  # Rulings, by code.
    warned_of: Counter[str] = field(default_factory=Counter)  # Rulings, by the warning's code.
    bad_lines: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    headers: set[Header] = field(default_factory=set)

    def count(self, result: Json, audit: AuditResult | None) -> None:
        """An unreadable line has no audit."""
        self.findings[finding := result.get("finding", "unreadable")] += 1
        if audit is None:
            self.bad_lines.append(f"{place_of(result)}: {errors_of(result)}")
            return
        if "warning" in result:
            self.warnings.append(f"{place_of(result)}: {result['warning']}")
        for each in result["warnings"]:
            self.warned_of[each["code"]] += 1
        if kind := pattern_of(audit):
            self.explained += finding == "overturned" and bool(result["would_hold_under"])
            self.why_unpriced.update({each["code"] for each in result["unpriced"]})
            errors = audit.overcharges
            pattern = Pattern(
                1,
                *sums_in(result),
                overcharged=sum(points for points in errors if points > 0),
                undercharged=-sum(points for points in errors if points < 0),
                unpriced=int(bool(result["unpriced"])),
                example=place_of(result)
                + (f", id {quoted(result['id'])}" if "id" in result else ""),
                explanation=result["explanation"],
            )
            self._note(name_of(kind), pattern)

    def _note(self, name: str, more: Pattern) -> None:
        self.patterns[name] = self.patterns[name].plus(more) if name in self.patterns else more

    def add(self, later: "Summary") -> None:
        self.findings += later.findings
        self.explained += later.explained
        self.why_unpriced += later.why_unpriced
        self.warned_of += later.warned_of
        self.headers |= later.headers
        self.bad_lines = (self.bad_lines + later.bad_lines)[:_LINES_SHOWN]
        self.warnings = (self.warnings + later.warnings)[:_LINES_SHOWN]
        for name, pattern in later.patterns.items():
            self._note(name, pattern)

    @property
    def total(self) -> Pattern:
        return reduce(Pattern.plus, self.patterns.values(), Pattern())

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
        for code, rulings in sorted(self.warned_of.items()):
            yield f"Warning {code} on {count(rulings, 'ruling')}. The results say what it means."

    def totals(self) -> Iterator[str]:
        """A sum of 0 is given only if every ruling was decided and priced."""
        total, found = self.total, self.findings
        if total.overcharged or total.undercharged:
            yield f"Points charged: {total.overcharged} too many, and {total.undercharged} too few."
        is_whole = total.rulings == found["overturned"] and not (
            total.unpriced or found["unreadable"]
        )
        players, platform = (
            f"{amount:f}" if amount or is_whole else "not known"
            for amount in (total.to_players, total.to_platform)
        )
        yield f"Owed to players: {players}. Owed to the platform: {platform}."
        if total.unpriced:
            reasons = sorted(self.why_unpriced.items(), key=lambda each: (-each[1], each[0]))
            why = ", ".join(f"{rulings} {code}" for code, rulings in reasons)
            yield f"Not priced in full: {count(total.unpriced, 'ruling')} ({why})."
        if total.remedies:
            yield f"Remedies, which are not owed but the operator may grant: {total.remedies:f}."

    def advice(self) -> Iterator[str]:
        """No setting is named: one that explains many rulings may overturn more."""
        if overturned := self.findings["overturned"]:
            if unexplained := overturned - self.explained:
                yield f"No single house rule explains {unexplained} of the {overturned} overturned."
            yield "To see if other rules would uphold more on the whole, run: rummy-referee fit"

    def in_lines(self) -> Iterator[str]:
        yield from self.cautions()
        found = self.findings
        counts = ", ".join(f"{found[finding]} {finding}" for finding in FINDINGS)
        yield f"{count(found.total(), 'ruling')}: {counts}."
        yield from self.totals()
        for name, pattern in self.commonest_first:
            figures = ", ".join([str(pattern.rulings), *pattern.figures()])
            yield f"  {name}: {figures} (first: {pattern.example})"
        yield from self.advice()
