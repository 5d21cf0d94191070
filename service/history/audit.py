"""Audits a history: judges each chunk, and writes the results, the refund list and the report."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from service.history.cases import check_last_line, request_of
from service.history.defaults import Defaults
from service.history.items import Entry, GameRows, Gathered, Item, Row, place_of
from service.history.marks import Marks
from service.history.output import replacing
from service.history.read.files import STANDARD_STREAM
from service.history.refunds import Refund, RefundRows
from service.history.result_lines import (
    CSV_COLUMNS,
    cells_of_an_audit,
    cells_of_an_error,
    csv_line,
    errors_of,
    json_line,
    result_of,
)
from service.history.results import Note, Results, Suspect, Wrong
from service.history.run import Run
from service.history.store import Chunk
from service.history.summary import Summary
from service.judging import refusal_of
from service.operations import AUDIT
from service.schemas.audits import AuditRequest, write_audit
from service.schemas.problems import ProblemJson, problem, problem_of
from service.strict_json import Json, dumps
from solver.audit.audit import AuditResult
from solver.audit.diagnosis import Diagnosis, diagnose
from solver.audit.explanation import explain_in_brief, in_words
from solver.audit.findings import MONEY_FIELDS, Claim, Finding
from solver.errors import Fault, Illegal, Refusal, quoted
from solver.messages import _, speaking
from solver.notation import reading_names
from solver.rules import Rules

_OF_ANOTHER_UNIT = ("minor_units", "net_in_money", "rake_as_fraction")


class Job(NamedTuple):
    defaults: Defaults
    written_as: str | None = None  # csv or jsonl. By default, as the first file is.
    language: str | None = None
    has_earlier_lists: bool = False  # Then a sum that is now 0 matters too.

    def speaking(self) -> AbstractContextManager[None]:
        return speaking(self.defaults.config.languages.get(self.language))

    def delimiter(self, of_first_file: str | None) -> str | None:
        """Of the results. None for JSON Lines."""
        return {"csv": of_first_file or ",", "jsonl": None}.get(
            self.written_as or "", of_first_file
        )


class Audited(NamedTuple):
    """What one ruling comes to."""

    line: str
    notes: list[tuple[Note, str]]
    wrong: Wrong | None = None
    refunds: Sequence[tuple[str, Refund]] = ()  # Each with the place of its ruling.
    of_an_exam: Row | None = None


class _Ruling:
    """One item on its way through the steps of an audit. Each sets what the next one needs."""

    request: AuditRequest
    rules: Rules
    audit: AuditResult
    line: str

    def __init__(self, item: Item, job: Job, delimiter: str | None) -> None:
        self.item, self.job, self.defaults, self.delimiter = item, job, job.defaults, delimiter
        self.entry = Entry()
        self.error: ProblemJson | None = None
        self.wrong: Wrong | None = None
        self.refunds: list[Refund] = []

    def read(self) -> None:
        self.request = request_of(self.item, self.defaults, self.entry)
        self.rules = self.request.rules_in(self.defaults.config.variants)
        if currency := self.request.stated_currency:
            self.entry.labels["currency"] = currency

    def judge(self) -> None:
        self.audit = AUDIT.decide(self.request, self.rules)
        check_last_line(self.item, self.entry, self.audit)

    def write(self) -> None:
        item, entry, audit, delimiter = self.item, self.entry, self.audit, self.delimiter
        if diagnosis := diagnose(audit, self.rules):
            self.wrong = self._as_a_wrong(diagnosis)
        if audit.sums.entries or self.job.has_earlier_lists:
            rows = RefundRows(self.request, audit, entry, item)
            self.refunds = list(rows.found())
            if self.job.has_earlier_lists:
                self.refunds += rows.owed_nothing()
        if delimiter:
            self.line = csv_line(cells_of_an_audit(result_of(item, entry, {}), audit), delimiter)
        else:
            answer = write_audit(self.request, audit, self.rules)
            self.line = json_line(result_of(item, entry, answer))

    def audited(self) -> Audited:
        used = self.entry.variant_used
        notes = [] if used is None else [(Note.VARIANT_USED, used)]
        of_an_exam = self.item if isinstance(self.item, Row) and self.entry.topic else None
        if self.error:
            result = result_of(self.item, self.entry, {"error": self.error})
            delimiter = self.delimiter
            line = (
                csv_line(cells_of_an_error(result), delimiter) if delimiter else json_line(result)
            )
            return Audited(line, [*notes, *self._notes_on_an_error(result)], of_an_exam=of_an_exam)
        refunds = [(place_of(self.item), refund) for refund in self.refunds]
        return Audited(self.line, [*notes, *self._notes()], self.wrong, refunds, of_an_exam)

    @property
    def _place(self) -> str:
        """Where it is, for the start of a line."""
        place, number = place_of(self.item), self.item.number
        is_bare = place == _("line {number}", number=number)
        return _("Line {number}", number=number) if is_bare else place

    def _notes_on_an_error(self, result: Json) -> Iterator[tuple[Note, str]]:
        yield Note.FINDING, "unreadable"
        subject = "game" if isinstance(self.item, GameRows) else "deal"
        deal = f", {subject} {quoted(result['id'])}" if isinstance(self.item, Gathered) else ""
        yield Note.UNREADABLE, f"{self._place}{deal}: {errors_of(result)}"
        if result["error"]["errors"][0]["code"] in _OF_ANOTHER_UNIT:
            yield Note.OTHER_UNIT, f"{self._place}: {errors_of(result)}"

    def _notes(self) -> Iterator[tuple[Note, str]]:
        audit, played = self.audit, self.request.inner
        yield Note.FINDING, str(audit.finding)
        yield Note.RULES, dumps([played.variant, played.overrides]).decode()
        for warning in self.entry.warnings:
            yield Note.WARNING, f"{self._place}: {warning}"
        for message in audit.case.warnings:
            yield Note.WARNING_CODE, message.code
        if audit.readings.may_be_right:
            for field in {fact.field for fact in audit.missing}:
                yield Note.MISSING, field
        # A lone hand's ruling can state no amount, so a charge that has a price stands for one.
        is_priced = self.request.point_value is not None and audit.claims.get(Claim("points"))
        if not is_priced and {claim.field for claim in audit.claims}.isdisjoint(MONEY_FIELDS):
            yield Note.MONEY_UNTESTED, ""
        if audit.would_hold and audit.finding is Finding.OVERTURNED:
            yield Note.EXPLAINED, ""

        if self.wrong:
            for why in {each.why for each in audit.sums.unpriced}:
                yield Note.UNPRICED, why

    def _as_a_wrong(self, diagnosis: Diagnosis) -> Wrong:
        audit, place, labels = self.audit, self._place, self.entry.labels
        if "id" in labels:
            place = _("{place}, id {id}", place=place, id=quoted(labels["id"]))
        owed, errors = [debt.owed for debt in audit.sums.owed], audit.overcharges
        money = audit.case.currency.spell
        return Wrong(
            origin=place_of(self.item),
            cause=str(diagnosis.symptom),
            variant=self.request.inner.variant,
            day=self.entry.day,
            currency=self.request.stated_currency or "",
            to_players=money(sum(units for units in owed if units > 0)),
            to_platform=money(-sum(units for units in owed if units < 0)),
            remedies=money(sum(remedy.amount for remedy in audit.sums.remedies)),
            overcharged=sum(error for error in errors if error > 0),
            undercharged=-sum(error for error in errors if error < 0),
            is_unpriced=bool(audit.sums.unpriced),
            example=place,
            explanation=json.dumps(in_words(explain_in_brief(audit))),
            suspects=[
                *(Suspect(str(bug)) for bug in diagnosis.bugs),
                *(
                    Suspect(str(cause), f"{change.setting} = {json.dumps(change.value)}")
                    for change, cause in diagnosis.house_rules.items()
                ),
            ],
        )


def audit_chunk(job: Job, chunk: Chunk) -> list[Audited]:
    delimiter = job.delimiter(chunk.delimiter)
    rulings = [_Ruling(item, job, delimiter) for item in chunk.items]
    with job.speaking(), reading_names(job.defaults.config.card_names):
        # One step for all at a time keeps its code in the processor's cache, which is much faster.
        for step in (_Ruling.read, _Ruling.judge, _Ruling.write):
            for ruling in rulings:
                try:
                    if ruling.error is None:
                        step(ruling)
                except Exception as error:  # A fault in the referee, too, stays on its own line.
                    ruling.error = _problem_of(error)
        return [ruling.audited() for ruling in rulings]


def _problem_of(error: Exception) -> ProblemJson:
    if isinstance(error, Illegal):
        return problem_of(refusal_of(error))
    if isinstance(error, Refusal):
        return problem_of(error)
    detail = f"The referee failed on this ruling ({type(error).__name__}), and gives no verdict."
    return problem(500, [Fault("internal_error", detail)])


class Outputs(NamedTuple):
    results: Path
    refunds: Path | None
    report: Path | None
    print: Callable[[str, bool], object]  # Takes text for standard output, and if it is a table.
    already_paid: Sequence[Path] = ()


def audit_history(run: Run, job: Job, outputs: Outputs, results: Results) -> Summary:
    """No file is replaced until all are whole."""
    with ExitStack() as stack:
        refund_list = results.keep_a_refund_list(outputs.already_paid) if outputs.refunds else None
        page = refunds = write = None
        if outputs.report:
            page = stack.enter_context(replacing(outputs.report))
        if outputs.refunds:
            refunds = stack.enter_context(replacing(outputs.refunds, for_excel=True))
        work, exam = partial(audit_chunk, job), []
        batches, reading = stack.enter_context(run.by_item(work, outputs.results))
        for batch in batches:
            write = write or _begin_results(outputs, job.delimiter(reading.delimiters[0]), stack)
            write("".join([each.line for each in batch]))
            exam += [each.of_an_exam for each in batch if each.of_an_exam]
            results.add(
                Counter(chain.from_iterable(each.notes for each in batch)),
                [each.wrong for each in batch if each.wrong],
                [refund for each in batch for refund in each.refunds],
            )
        for origin in reading.withdrawn:
            results.withdraw(origin)
        summary = Summary(results, reading)
        summary.check()
        if len(exam) == summary.findings.total():
            summary = Marks(results, reading, exam, job.defaults)
        if refunds and refund_list:
            refunds.writelines(refund_list.lines())
        if page:
            page.write(summary.as_a_page(run.files, job.defaults.config.letterhead))
        for file in filter(None, (page, refunds)):
            file.flush()  # A full disk must show before the first file is replaced.
    return summary


def _begin_results(
    outputs: Outputs, delimiter: str | None, stack: ExitStack
) -> Callable[[str], object]:
    """Write the header of the results, and return the function that writes the rest."""

    def printing(text: str) -> None:
        outputs.print(text, bool(delimiter))

    write: Callable[[str], object] = printing
    if outputs.results != STANDARD_STREAM:
        write = stack.enter_context(replacing(outputs.results, for_excel=bool(delimiter))).write
    write(csv_line(CSV_COLUMNS, delimiter) if delimiter else "")
    return write
