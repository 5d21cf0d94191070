"""What a bulk audit comes to: its findings, its money, and the patterns in what is not upheld."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import reduce
from typing import NamedTuple

from service import cell_parsers
from service.bulk.entry import Entry
from service.bulk.history import Reading
from service.bulk.items import Item, place_of
from service.bulk.results import errors_of
from service.language.languages import money_in
from service.schemas.audits import AuditRequest
from service.strict_json import Json
from solver.audit.audit import AuditResult
from solver.audit.explanation import explain_audit, in_words
from solver.audit.findings import MONEY_FIELDS, Claim, Finding
from solver.audit.patterns import pattern_of
from solver.deal import Unknown
from solver.errors import Refusal, count, quoted
from solver.messages import N_, Listed, Message, Paragraph, Plural, Points, _, language_in_use
from solver.money import EXACT
from solver.rules.changes import Change

FINDINGS = ("upheld", "overturned", "undecidable", "unreadable")
_OF_ANOTHER_UNIT = ("minor_units", "net_in_money", "rake_as_fraction")
_LINES_SHOWN = 10
_MOST_RULE_SETS = 100

RuleSet = tuple[str, tuple[tuple[str, object], ...]]  # A variant, and the settings that differ.


Money = Mapping[str, Decimal]  # By currency, and by "" where none is stated. It holds no 0.
_NO_MONEY: Money = {}

# What would decide the rulings that lack a fact.
_WHAT_TO_ADD = {
    Unknown.GROUPS: N_("Give each hand as its player grouped it, in the column {column}."),
    Unknown.HAND: N_("Give each player's cards in the column {column}."),
    Unknown.STOCK_SIZE: N_("Give each record its {column}."),
    Unknown.GAME_ID: N_("Only the audit of a whole game can test that money."),
}
_FILL_IN = N_("Fill in the column {column}.")


def added(*sums: Money) -> Money:
    """Add up sums of money, but never across currencies."""
    total: dict[str, Decimal] = {}
    for currency, amount in (item for each in sums for item in each.items()):
        total[currency] = EXACT.add(total.get(currency, Decimal(0)), amount)
    return total


def spelt(sums: Money) -> str:
    return str(Listed(money_in(amount, currency) for currency, amount in sorted(sums.items())))


class Pattern(NamedTuple):
    rulings: int = 0
    to_players: Money = _NO_MONEY
    to_platform: Money = _NO_MONEY
    remedies: Money = _NO_MONEY
    overcharged: int = 0  # In points.
    undercharged: int = 0
    unpriced: int = 0  # Rulings with a wrong that has no sum.
    example: str = ""  # Where the first of them is.
    explanation: Sequence[str] = ()  # Of that one.

    @classmethod
    def of(cls, audit: AuditResult, currency: str, example: str) -> "Pattern":
        def added_up(units: Iterable[int]) -> Money:
            return {currency: audit.case.currency.amount(total)} if (total := sum(units)) else {}

        owed, errors = [debt.owed for debt in audit.sums.owed], audit.overcharges
        return cls(
            1,
            to_players=added_up(units for units in owed if units > 0),
            to_platform=added_up(-units for units in owed if units < 0),
            remedies=added_up(remedy.amount for remedy in audit.sums.remedies),
            overcharged=sum(error for error in errors if error > 0),
            undercharged=-sum(error for error in errors if error < 0),
            unpriced=int(bool(audit.sums.unpriced)),
            example=example,
            explanation=in_words(explain_audit(audit)),
        )

    def plus(self, later: "Pattern") -> "Pattern":
        return self._replace(
            rulings=self.rulings + later.rulings,
            to_players=added(self.to_players, later.to_players),
            to_platform=added(self.to_platform, later.to_platform),
            remedies=added(self.remedies, later.remedies),
            overcharged=self.overcharged + later.overcharged,
            undercharged=self.undercharged + later.undercharged,
            unpriced=self.unpriced + later.unpriced,
        )

    def figures(self) -> Iterator[str]:
        """Those that are not 0."""
        if self.overcharged:
            yield _("{points} too many", points=Points(self.overcharged))
        if self.undercharged:
            yield _("{points} too few", points=Points(self.undercharged))
        for amount, message in (
            (self.to_players, N_("{amount} to players")),
            (self.to_platform, N_("{amount} to the platform")),
            (self.remedies, N_("{amount} in remedies")),
        ):
            if amount:
                yield _(message, amount=spelt(amount))
        if self.unpriced:
            yield _("{rulings} not priced in full", rulings=self.unpriced)


def _note(patterns: dict[str, Pattern], name: str, more: Pattern) -> None:
    patterns[name] = patterns[name].plus(more) if name in patterns else more


def _at(item: Item) -> str:
    """An item's place, at the start of a line."""
    place = place_of(item)
    is_bare = place == _("line {number}", number=item.number)
    return _("Line {number}", number=item.number) if is_bare else place


@dataclass
class Summary:
    findings: Counter[str] = field(default_factory=Counter)
    patterns: dict[str, Pattern] = field(default_factory=dict)
    explained: int = 0  # Overturned, but right under some single change.
    why_unpriced: Counter[str] = field(default_factory=Counter)  # Rulings, by code.
    missing: Counter[Unknown] = field(default_factory=Counter)  # Undecidable rulings, by fact.
    money_untested: int = 0  # Rulings that state no money, or none that could be tested.
    warned_of: Counter[str] = field(default_factory=Counter)  # Rulings, by the warning's code.
    bad_lines: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    more_warnings: int = 0
    days: dict[str, Pattern] = field(default_factory=dict)  # With "" for rulings that have none.
    would_uphold: Counter[Change] = field(default_factory=Counter)  # Of those overturned.
    rule_sets: Counter[RuleSet] = field(default_factory=Counter)
    variants_used: set[str | None] = field(default_factory=set)
    in_other_units: int = 0  # Rulings that were refused for the unit of a figure.
    other_unit: str = ""  # What was said of the first.
    unnamed: int = 0  # Rows of the refund list that have no player.
    reading: Reading = field(default_factory=Reading)

    def count_unreadable(self, item: Item, entry: Entry, result: Json) -> None:
        self.findings["unreadable"] += 1
        self.variants_used.add(entry.variant_used)
        if result["error"]["errors"][0]["code"] in _OF_ANOTHER_UNIT:
            self.in_other_units += 1
            self.other_unit = self.other_unit or f"{_at(item)}: {errors_of(result)}"
        deal = f", deal {quoted(result['id'])}" if "rows" in result else ""
        self.bad_lines.append(f"{_at(item)}{deal}: {errors_of(result)}")

    def count(self, item: Item, entry: Entry, request: AuditRequest, audit: AuditResult) -> None:
        played = request.inner
        self.findings[audit.finding] += 1
        self.variants_used.add(entry.variant_used)
        self.rule_sets[played.variant, tuple(played.overrides.items())] += 1
        self.warnings += (f"{_at(item)}: {warning}" for warning in entry.warnings)
        if audit.missing and audit.readings.may_be_right:
            self.missing.update({fact.field for fact in audit.missing})
        # A lone hand's ruling can state no amount, so a charge that has a price stands for one.
        is_priced = request.point_value is not None and audit.claims.get(Claim("points"))
        has_money = any(claim.field in MONEY_FIELDS for claim in audit.claims)
        self.money_untested += not (has_money or is_priced)
        for fact in audit.case.warnings:
            self.warned_of[fact.code] += 1
        if kind := pattern_of(audit):
            if audit.finding is Finding.OVERTURNED:
                self.explained += bool(audit.would_hold)
                self.would_uphold.update(audit.would_hold)
            self.why_unpriced.update({each.why for each in audit.sums.unpriced})
            place = _at(item)
            if "id" in entry.labels:
                place = _("{place}, id {id}", place=place, id=quoted(entry.labels["id"]))
            pattern = Pattern.of(audit, request.stated_currency or "", place)
            _note(self.patterns, str(kind), pattern)
            _note(self.days, cell_parsers.day(str(entry.labels.get("at", ""))), pattern)

    def add(self, later: "Summary") -> None:
        self.findings += later.findings
        self.explained += later.explained
        self.in_other_units += later.in_other_units
        self.other_unit = self.other_unit or later.other_unit
        self.why_unpriced += later.why_unpriced
        self.missing += later.missing
        self.money_untested += later.money_untested
        self.warned_of += later.warned_of
        self.would_uphold += later.would_uphold
        self.variants_used |= later.variants_used
        self.bad_lines = (self.bad_lines + later.bad_lines)[:_LINES_SHOWN]
        warnings = self.warnings + later.warnings
        self.warnings = warnings[:_LINES_SHOWN]
        self.more_warnings += len(warnings[_LINES_SHOWN:])
        for name, pattern in later.patterns.items():
            _note(self.patterns, name, pattern)
        for day, pattern in later.days.items():
            _note(self.days, day, pattern)
        for rule_set, rulings in later.rule_sets.items():
            if rule_set in self.rule_sets or len(self.rule_sets) < _MOST_RULE_SETS:
                self.rule_sets[rule_set] += rulings

    @property
    def likeliest_rule(self) -> tuple[Change, int] | None:
        """The one change that would uphold most of the overturned rulings, and how many."""
        for change, rulings in self.would_uphold.most_common(1):
            if rulings > 1 and 2 * rulings > self.findings["overturned"]:
                return change, rulings
        return None

    def check(self) -> None:
        """Refuse a run that has no ruling, or whose sums are likely to be misread.

        A wrong ruling in another unit may look like any wrong ruling. The right ones show it.
        """
        if not self.findings:
            raise Refusal("required", "There is no ruling to audit in what was read.")
        others = self.findings["upheld"] + self.findings["undecidable"]
        if self.in_other_units > others and self.patterns:
            detail = f"{self.other_unit} Other rulings may be misread too, so no file is written."
            raise Refusal("wrong_type", detail)

    @property
    def is_clean(self) -> bool:
        """Whether every ruling was read, and nothing was found wrong in any."""
        return not (self.patterns or self.findings["unreadable"])

    @property
    def total(self) -> Pattern:
        return reduce(Pattern.plus, self.patterns.values(), Pattern())

    @property
    def commonest_first(self) -> list[tuple[str, Pattern]]:
        return sorted(self.patterns.items(), key=lambda each: -each[1].rulings)

    def cautions(self) -> Iterator[str]:
        yield from self.reading.in_lines()
        yield from self.bad_lines
        if more := self.findings["unreadable"] - len(self.bad_lines):
            yield f"The results name {count(more, 'more unreadable line')}."
        yield from self.warnings
        if self.more_warnings:
            yield f"The results have {count(self.more_warnings, 'more warning')}."
        if self.unnamed:
            yield f"The refund list has {count(self.unnamed, 'row')} with no player."
        for code, rulings in sorted(self.warned_of.items()):
            yield f"Warning {code} on {count(rulings, 'ruling')}. The results say what it means."

    def totals(self) -> Iterator[str]:
        """A sum of 0 is given only if every ruling was decided, and its money tested and priced."""
        total, found = self.total, self.findings
        if total.overcharged or total.undercharged:
            yield _(
                "Points charged: {many} too many, and {few} too few.",
                many=language_in_use().number(total.overcharged),
                few=language_in_use().number(total.undercharged),
            )
        is_whole = total.rulings == found["overturned"] and not (
            total.unpriced or found["unreadable"] or self.missing or self.money_untested
        )
        if self.is_clean and not is_whole:
            yield _("Nothing was found wrong.")
        else:
            nothing = money_in(Decimal(0), "") if is_whole else _("not known")
            players, platform = (
                spelt(sums) if sums else nothing for sums in (total.to_players, total.to_platform)
            )
            message = N_("Owed to players: {players}. Owed to the platform: {platform}.")
            yield _(message, players=players, platform=platform)
        if self.money_untested:
            message = N_("What was paid or taken in money was not tested in {rulings}.")
            yield _(message, rulings=_rulings(self.money_untested))
        if total.unpriced:
            reasons = sorted(self.why_unpriced.items(), key=lambda each: (-each[1], each[0]))
            why = ", ".join(f"{rulings} {code}" for code, rulings in reasons)
            message = N_("Not priced in full: {rulings} ({codes}).")
            yield _(message, rulings=_rulings(total.unpriced), codes=why)
        if total.remedies:
            message = N_("Remedies, which are not owed but the operator may grant: {amount}.")
            yield _(message, amount=spelt(total.remedies))

    def what_is_missing(self) -> Iterator[str]:
        for name, rulings in sorted(self.missing.items(), key=lambda each: (-each[1], each[0])):
            message = N_("{rulings} may be right, but cannot be decided without {field}.")
            lacking = _(message, rulings=_rulings(rulings), field=name)
            yield str(Paragraph(lacking, Message(_WHAT_TO_ADD.get(name, _FILL_IN), column=name)))

    def advice(self) -> Iterator[str]:
        """No setting is named: one that explains many rulings may overturn more."""
        if overturned := self.findings["overturned"]:
            if unexplained := overturned - self.explained:
                message = N_("No single house rule explains {some} of the {all} overturned.")
                yield _(
                    message,
                    some=language_in_use().number(unexplained),
                    all=language_in_use().number(overturned),
                )
            message = N_("To see if other rules would uphold more on the whole, run: {command}")
            yield _(message, command="rummy-referee fit")

    def in_lines(self) -> Iterator[str]:
        yield from self.cautions()
        yield _(
            "{rulings}: {upheld} upheld, {overturned} overturned, {undecidable} undecidable, "
            "{unreadable} unreadable.",
            rulings=_rulings(self.findings.total()),
            **{finding: self.findings[finding] for finding in FINDINGS},
        )
        yield from self.totals()
        yield from self.what_is_missing()
        for name, pattern in self.commonest_first:
            figures = ", ".join([str(pattern.rulings), *pattern.figures()])
            first = _("first: {place}", place=pattern.example)
            yield f"  {name}: {figures} ({first})"
        yield from self.advice()


def _rulings(n: int) -> str:
    return str(Plural("{n} ruling", "{n} rulings", n))
