"""What an audit of a history comes to: its causes for a manager, then the rest for engineers."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from service.config import Letterhead
from service.history.output import page_about
from service.history.read.files import File
from service.history.reading import Reading
from service.history.refunds import Kind
from service.history.results import Amounts, Note, PlayerTotal, Results, Totals
from service.language.languages import money_in
from solver.deal import Unknown
from solver.errors import Refusal, count
from solver.messages import N_, Listed, Name, Plural, Points, _, language_in_use

FINDINGS = ("upheld", "overturned", "undecidable", "unreadable")
_LINES_SHOWN = 10

_RULES_SHOWN, _PLAYERS_SHOWN = 10, 20


# What would decide the rulings that lack a fact.
_WHAT_TO_ADD = {
    Unknown.GROUPS: N_("Give each hand as its player grouped it, in the column {column}."),
    Unknown.HAND: N_("Give each player's cards in the column {column}."),
    Unknown.STOCK_SIZE: N_("Give each record its {column}."),
    Unknown.GAME_ID: N_("Export each game whole, with the columns game_id and deal_no."),
    Unknown.EVENTS: N_("Export each game whole, with the columns game_id and deal_no."),
}
_FILL_IN = N_("Fill in the column {column}.")


def spelt(sums: Amounts) -> str:
    return str(Listed(money_in(amount, currency) for currency, amount in sorted(sums.items())))


class Summary:
    def __init__(self, results: Results, reading: Reading) -> None:
        self.results, self.reading = results, reading
        self.findings = results.commonest(Note.FINDING)
        self.missing = results.commonest(Note.MISSING)
        self.house_rules = results.find_causes()  # The setting behind each such cause.
        self.causes = results.totals("cause")
        self.total = results.totals("''").get("", Totals())

    @property
    def is_all_upheld(self) -> bool:
        has_all_games = not self.reading.payouts_alone[0]
        return has_all_games and self.findings["upheld"] == self.findings.total()

    def where_and_when(self, cause: Totals) -> str:
        variants = Listed(map(Name, sorted(cause.variants)))
        if cause.first_day is None:
            return _("In {variants}.", variants=variants)
        if cause.first_day == cause.last_day:
            return _("In {variants}, on {day}.", variants=variants, day=cause.first_day)
        template = N_("In {variants}, from {first} to {last}.")
        return _(template, variants=variants, first=cause.first_day, last=cause.last_day)

    def for_engineers(self) -> Iterator[str]:
        yield from self.cautions()
        yield from self.what_is_missing()
        if reasons := _by_count(self.results.commonest(Note.UNPRICED)):
            codes = ", ".join(f"{rulings} {code}" for code, rulings in reasons)
            yield _("Why sums are not priced: {codes}.", codes=codes)
        for cause, setting in self.house_rules.items():
            yield _("{cause} is the setting {setting}.", cause=cause, setting=setting)
        yield from self.advice()

    @property
    def days(self) -> dict[str, Totals]:
        """With "" for the rulings that have no date."""
        return self.results.totals("day")

    @property
    def players(self) -> list[PlayerTotal]:
        return self.results.most_affected(_PLAYERS_SHOWN)

    @property
    def rule_sets(self) -> list[tuple[Any, int]]:
        """The commonest variants with the settings that differ, and the rulings under each."""
        found = self.results.commonest(Note.RULES, _RULES_SHOWN)
        return [(json.loads(rules), rulings) for rules, rulings in found.items()]

    @property
    def is_clean(self) -> bool:
        """Whether every ruling was read, and nothing was found wrong in any."""
        return not (self.causes or self.findings["unreadable"])

    def check(self) -> None:
        """Refuse a run that has no ruling, or whose sums are likely to be misread.

        A wrong ruling in another unit may look like any wrong ruling. The right ones show it.
        """
        if not self.findings:
            raise Refusal("required", "There is no ruling to audit in what was read.")
        others = self.findings["upheld"] + self.findings["undecidable"]
        if self.causes and self.results.count(Note.OTHER_UNIT) > others:
            [first] = self.results.first(Note.OTHER_UNIT, 1)
            detail = f"{first} Other rulings may be misread too, so no file is written."
            raise Refusal("wrong_type", detail)

    def cautions(self) -> Iterator[str]:
        results = self.results
        yield from self.reading.in_lines()
        yield from (shown := results.first(Note.UNREADABLE, _LINES_SHOWN))
        if more := self.findings["unreadable"] - len(shown):
            yield f"The results name {count(more, 'more unreadable line')}."
        yield from (shown := results.first(Note.WARNING, _LINES_SHOWN))
        if more := results.count(Note.WARNING) - len(shown):
            yield f"The results have {count(more, 'more warning')}."
        if results.refund_list and (unnamed := results.refunds_with_no_player()):
            yield f"The refund list has {count(unnamed, 'row')} with no player."
        for code, rulings in sorted(results.commonest(Note.WARNING_CODE).items()):
            yield f"Warning {code} on {count(rulings, 'ruling')}. The results say what it means."

    def totals(self) -> Iterator[str]:
        """A sum of 0 is given only if every ruling was decided, and its money tested and priced."""
        total, found, number = self.total, self.findings, language_in_use().number
        untested = self.results.count(Note.MONEY_UNTESTED)
        if total.overcharged or total.undercharged:
            many, few = number(total.overcharged), number(total.undercharged)
            yield _("Points charged: {many} too many, and {few} too few.", many=many, few=few)
        is_whole = total.rulings == found["overturned"] and not (
            total.unpriced or found["unreadable"] or self.missing or untested
        )
        is_whole = is_whole and not self.reading.payouts_alone[0]
        if self.is_clean and not is_whole:
            yield _("Nothing was found wrong.")
        else:
            nothing = money_in(Decimal(0), "") if is_whole else _("not known")
            yield _(
                "Owed to players: {players}. Owed to the platform: {platform}.",
                players=spelt(total.to_players) if total.to_players else nothing,
                platform=spelt(total.to_platform) if total.to_platform else nothing,
            )
        if untested:
            template = N_("What was paid or taken in money was not tested in {rulings}.")
            yield _(template, rulings=_rulings(untested))
        if total.unpriced:
            yield _("Not priced in full: {rulings}.", rulings=_rulings(total.unpriced))
        if total.remedies:
            template = N_("Remedies, which are not owed but the operator may grant: {amount}.")
            yield _(template, amount=spelt(total.remedies))
        if (refunds := self.results.refund_list) and (refunds.left_out or refunds.corrected):
            yield _(
                "Sums that were paid already, and are left off the refund list: {paid}. "
                "Sums that have changed, and are listed as the difference: {changed}.",
                paid=number(refunds.left_out),
                changed=number(refunds.corrected),
            )
            players, platform = (
                spelt(refunds.still_due[kind]) if refunds.still_due[kind] else "0"
                for kind in (Kind.REFUND, Kind.CLAWBACK)
            )
            template = N_("The list has {players} for players, and {platform} for the platform.")
            yield _(template, players=players, platform=platform)

    def what_is_missing(self) -> Iterator[str]:
        for name, rulings in _by_count(self.missing):
            template = N_("{rulings} may be right, but cannot be decided without {field}.")
            lacking = _(template, rulings=_rulings(rulings), field=name)
            yield f"{lacking} {_(_WHAT_TO_ADD.get(Unknown(name), _FILL_IN), column=name)}"

    def advice(self) -> Iterator[str]:
        """No setting is named: one that explains many rulings may overturn more."""
        if overturned := self.findings["overturned"]:
            number = language_in_use().number
            if unexplained := overturned - self.results.count(Note.EXPLAINED):
                template = N_("No single house rule explains {some} of the {all} overturned.")
                yield _(template, some=number(unexplained), all=number(overturned))
            template = N_("To see if other rules would uphold more on the whole, run: {command}")
            yield _(template, command="rummy-referee fit")

    def in_lines(self, warnings: Sequence[str] = ()) -> Iterator[str]:
        yield _(
            "{rulings}: {upheld} upheld, {overturned} overturned, {undecidable} undecidable, "
            "{unreadable} unreadable.",
            rulings=_rulings(self.findings.total()),
            **{finding: self.findings[finding] for finding in FINDINGS},
        )
        yield from self.totals()
        for name, cause in self.causes.items():
            yield f"{name}: {', '.join([_rulings(cause.rulings), *_figures(cause)])}."
            yield f"  {self.where_and_when(cause)}"
            example = _("For example, {place}.", place=cause.example)
            yield " ".join([" ", example, *cause.explanation])
        if technical := [*warnings, *self.for_engineers()]:
            yield _("For engineers") + ":"
            yield from (f"  {line}" for line in technical)

    def as_a_page(self, files: Sequence[File], letterhead: Letterhead) -> str:
        findings = {name: self.findings[name] for name in FINDINGS}
        return page_about(
            files, "summary.html", letterhead, summary=self, findings=findings, spelt=spelt
        )


def _figures(totals: Totals) -> Iterator[str]:
    """Yield those that are not 0."""
    if totals.overcharged:
        yield _("{points} too many", points=Points(totals.overcharged))
    if totals.undercharged:
        yield _("{points} too few", points=Points(totals.undercharged))
    if totals.to_players:
        yield _("{amount} to players", amount=spelt(totals.to_players))
    if totals.to_platform:
        yield _("{amount} to the platform", amount=spelt(totals.to_platform))
    if totals.remedies:
        yield _("{amount} in remedies", amount=spelt(totals.remedies))
    if totals.unpriced:
        yield _("{rulings} not priced in full", rulings=totals.unpriced)


def _by_count(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda each: (-each[1], each[0]))


def _rulings(n: int) -> str:
    return str(Plural("{n} ruling", "{n} rulings", n))
