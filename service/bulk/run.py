"""Audits one chunk of rulings: its results as text, its refunds, and its summary."""

from contextlib import suppress
from typing import NamedTuple

from service.bulk.cautions import check_what_was_read
from service.bulk.defaults import Defaults
from service.bulk.entry import Entry
from service.bulk.history import Chunk
from service.bulk.items import Item
from service.bulk.refunds import Refund, refunds_in
from service.bulk.requests import request_of
from service.bulk.results import as_cells, csv_line, result_of, upheld_cells
from service.bulk.summary import Summary
from service.operations.audits import AUDIT
from service.schemas.problems import problem, problem_of
from service.wire import strict_json
from solver.audit.audit import upheld_quickly
from solver.core.notation import reading_names
from solver.core.refusal import Fault, Illegal, Refusal


class Job(NamedTuple):
    defaults: Defaults
    written_as: str | None = None  # csv or jsonl. By default, as the first file is.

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


def audit_chunk(job: Job, chunk: Chunk) -> Audited:
    audited = Audited(job.delimiter(chunk.delimiter), [], [], Summary())
    with reading_names(job.defaults.operator.card_names):
        for item in chunk.items:
            entry = Entry()
            try:
                _audit(item, entry, job.defaults, audited)
            except Exception as error:  # A fault in the referee, too, stays on its own line.
                result = result_of(item, entry, {"error": _problem_of(error)})
                audited.summary.count_unreadable(item, entry, result)
                audited.results.append(_written(result, audited.delimiter))
    return audited


def _audit(item: Item, entry: Entry, defaults: Defaults, audited: Audited) -> None:
    request = request_of(item, defaults, entry)
    rules = request.rules_in(defaults.operator.variants)
    refunds: list[Refund] = []
    audit = None
    # A table of results has no column for the best grouping, or for most of an answer.
    if audited.delimiter:
        with suppress(Illegal):
            audit = upheld_quickly(request, rules)
    if audit and audited.delimiter:
        check_what_was_read(item, entry, audit)
        line = csv_line(upheld_cells(result_of(item, entry, {}), audit), audited.delimiter)
    else:
        _, _, audit, answer = AUDIT.judge(request, rules)
        check_what_was_read(item, entry, audit)
        line = _written(result_of(item, entry, answer), audited.delimiter)
        refunds = list(refunds_in(audit, entry, item)) if audit.sums.entries else []
    audited.summary.count(item, entry, request.inner, audit)
    audited.results.append(line)
    audited.refunds.extend(refunds)


def _written(result: strict_json.Json, delimiter: str | None) -> str:
    if delimiter:
        return csv_line(as_cells(result), delimiter)
    return strict_json.dumps(result).decode() + "\n"


def _problem_of(error: Exception) -> strict_json.Json:
    if isinstance(error, Refusal):
        return problem_of(error)
    detail = f"The referee failed on this ruling ({type(error).__name__}), and gives no verdict."
    return problem(500, [Fault("internal_error", detail)])
