"""Audits one chunk of rulings: its results as text, its refunds, and its summary."""

from contextlib import AbstractContextManager
from typing import NamedTuple

from service import strict_json
from service.bulk.cut_off import check_last_line
from service.bulk.defaults import Defaults
from service.bulk.entry import Entry
from service.bulk.history import Chunk
from service.bulk.items import Item
from service.bulk.refunds import Refund, refunds_in
from service.bulk.requests import request_of
from service.bulk.results import as_cells, cells_without_sums, csv_line, result_of
from service.bulk.summary import Summary
from service.operations import AUDIT, refusal_of
from service.schemas.audits import AuditRequest
from service.schemas.problems import ProblemJson, problem, problem_of
from service.strict_json import Json
from solver.audit.audit import AuditResult
from solver.errors import Fault, Illegal, Refusal
from solver.messages import speaking
from solver.notation import reading_names
from solver.rules import Rules


class Job(NamedTuple):
    defaults: Defaults
    written_as: str | None = None  # csv or jsonl. By default, as the first file is.
    language: str | None = None

    def speaking(self) -> AbstractContextManager[None]:
        return speaking(self.defaults.config.languages.get(self.language))

    def delimiter(self, of_first_file: str | None) -> str | None:
        """Of the results. None for JSON Lines."""
        return {"csv": of_first_file or ",", "jsonl": None}.get(
            self.written_as or "", of_first_file
        )


class Audited(NamedTuple):
    delimiter: str | None
    results: list[str]
    refunds: list[Refund]
    summary: Summary


class _Ruling:
    """One item on its way through the steps of an audit. Each sets what the next one needs."""

    request: AuditRequest
    rules: Rules
    audit: AuditResult
    line: str

    def __init__(self, item: Item, defaults: Defaults, delimiter: str | None) -> None:
        self.item, self.defaults, self.delimiter = item, defaults, delimiter
        self.entry = Entry()
        self.refunds: list[Refund] = []
        self.error: ProblemJson | None = None

    def read(self) -> None:
        self.request = request_of(self.item, self.defaults, self.entry)
        self.rules = self.request.rules_in(self.defaults.config.variants)
        if currency := self.request.stated_currency:
            self.entry.labels["currency"] = currency

    def judge(self) -> None:
        self.audit = AUDIT.decide(self.request, self.rules)
        check_last_line(self.item, self.entry, self.audit)

    def write(self) -> None:
        item, entry, audit = self.item, self.entry, self.audit
        if self.delimiter and audit.readings.may_be_right and not audit.sums.entries:
            self.line = csv_line(
                cells_without_sums(result_of(item, entry, {}), audit), self.delimiter
            )
            return
        answer = dict(AUDIT.write(self.request, audit, self.rules))
        self.line = _written(result_of(item, entry, answer), self.delimiter)
        self.refunds = list(refunds_in(audit, entry, item)) if audit.sums.entries else []


def audit_chunk(job: Job, chunk: Chunk) -> Audited:
    with job.speaking():
        return _audited(job, chunk)


def _audited(job: Job, chunk: Chunk) -> Audited:
    delimiter, summary = job.delimiter(chunk.delimiter), Summary()
    rulings = [_Ruling(item, job.defaults, delimiter) for item in chunk.items]
    with reading_names(job.defaults.config.card_names):
        # One step for all at a time keeps its code in the processor's cache, which is much faster.
        for step in (_Ruling.read, _Ruling.judge, _Ruling.write):
            for ruling in rulings:
                try:
                    if ruling.error is None:
                        step(ruling)
                except Exception as error:  # A fault in the referee, too, stays on its own line.
                    ruling.error = _problem_of(error)
    for each in rulings:
        if each.error:
            result = result_of(each.item, each.entry, {"error": each.error})
            each.line = _written(result, delimiter)
            summary.count_unreadable(each.item, each.entry, result)
        else:
            summary.count(each.item, each.entry, each.request, each.audit)
    refunds = [refund for each in rulings for refund in each.refunds]
    return Audited(delimiter, [each.line for each in rulings], refunds, summary)


def _written(result: Json, delimiter: str | None) -> str:
    if delimiter:
        return csv_line(as_cells(result), delimiter)
    return strict_json.dumps(result).decode() + "\n"


def _problem_of(error: Exception) -> ProblemJson:
    if isinstance(error, Illegal):
        return problem_of(refusal_of(error))
    if isinstance(error, Refusal):
        return problem_of(error)
    detail = f"The referee failed on this ruling ({type(error).__name__}), and gives no verdict."
    return problem(500, [Fault("internal_error", detail)])
