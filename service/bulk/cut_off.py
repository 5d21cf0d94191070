"""A file whose last line has no end, and so may have been cut off inside a figure."""

from service.bulk.entry import Entry
from service.bulk.items import DealRows, Item, Row
from solver.audit.audit import AuditResult
from solver.errors import Refusal
from solver.messages import N_, _

_NO_END = N_("The last line has no end, so the file may have been cut off inside it.")
_FIELD_OF = {"points": "points", "net": "net", "amount": "amounts"}


def check_last_line(item: Item, entry: Entry, audit: AuditResult) -> None:
    """Refuse a finding that may come from the cut, and otherwise warn of it."""
    rows = item.rows if isinstance(item, DealRows) else [item] if isinstance(item, Row) else []
    for row in rows:
        if not row.is_ended:
            _check_not_cut_off(row, audit)
            entry.warnings.append(_(_NO_END))


def _check_not_cut_off(row: Row, audit: AuditResult) -> None:
    """A 2 where 23 is right, at the very end of a file, is no ground for a finding."""
    column = row.header.names[: len(row.cells)][-1]
    cells = row.header.filled_in(row.cells)
    for difference in audit.differences:
        (field, player, _event), _ruled, correct = difference
        if field == _FIELD_OF.get(column) and player in (None, cells.get("player")):
            may_be_cut = True
            if difference.is_known:
                right = audit.case.currency.spell(correct) if field == "amounts" else str(correct)
                may_be_cut = right.startswith(cells.get(column, ""))
            if row.header.reads(column) and may_be_cut:
                raise Refusal("cut_off", f"{_NO_END} End the line if it is whole.", "ruling", field)
