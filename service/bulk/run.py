"""Audits one chunk of rulings: its results as text, and their summary."""

from typing import NamedTuple

from service.bulk.files import Chunk
from service.bulk.requests import Defaults, body_of, request_of
from service.bulk.results import as_cells, csv_line
from service.bulk.rows import Row
from service.bulk.sources import Item
from service.bulk.summary import Summary
from service.operations.audits import AUDIT
from service.schemas.names import echoed_id
from service.schemas.problems import problem_of
from service.wire import strict_json
from service.wire.strict_json import Json
from solver.audit.audit import AuditResult
from solver.core.notation import reading_names
from solver.core.refusal import Refusal

_NO_END = "The last line has no end, so the file may have been cut off inside it."


class Job(NamedTuple):
    defaults: Defaults
    written_as: str | None  # csv or jsonl. By default, as the first file is.

    def delimiter(self, of_first_file: str | None) -> str | None:
        """Of the results. None for JSON Lines."""
        return {"csv": of_first_file or ",", "jsonl": None}.get(
            self.written_as or "", of_first_file
        )


def audit_chunk(defaults: Defaults, task: tuple[Chunk, str | None]) -> tuple[str, Summary]:
    (chunk, delimiter), written, summary = task, [], Summary()
    with reading_names(defaults.operator.card_names):
        for item in chunk.items:
            result, audit = _audit(item, defaults)
            if chunk.file:
                result["file"] = chunk.file
            if isinstance(item, Row):
                _note_row(item, result, summary)
            summary.count(result, audit)
            if delimiter:
                written.append(csv_line(as_cells(result), delimiter))
            else:
                written.append(strict_json.dumps(result).decode() + "\n")
    return "".join(written), summary


def _note_row(row: Row, result: Json, summary: Summary) -> None:
    summary.headers.add(row.header)
    if row.header.sheet:
        result["sheet"] = row.header.sheet
    if not row.is_ended:
        result["warning"] = _NO_END


def _audit(item: Item, defaults: Defaults) -> tuple[Json, AuditResult | None]:
    body = None
    try:
        request = request_of(body := body_of(item, defaults), defaults)
        judgement = AUDIT.judge(request, request.rules_in(defaults.operator.variants))
        if isinstance(item, Row) and not item.is_ended:
            _check_not_cut_off(item, judgement.answer)
    except Refusal as refusal:
        return {"line": item.number, **echoed_id(body), "error": problem_of(refusal)}, None
    return {"line": item.number, **judgement.answer}, judgement.result


def _check_not_cut_off(row: Row, answer: Json) -> None:
    """A 2 where 23 is right, at the very end of a file, is no ground for a finding."""
    for each in answer["differences"]:
        is_start = each["field"] == "points" and str(each["correct"]).startswith(str(each["ruled"]))
        if is_start and row.header.names[: len(row.cells)][-1] == "points":
            raise Refusal("cut_off", f"{_NO_END} End the line if it is whole.", "ruling", "points")
