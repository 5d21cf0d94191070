"""Findings that may come from a file that is not whole, and not from the platform."""

from service.bulk.entry import Entry
from service.bulk.items import DealRows, Item, Row
from service.language.catalogue import N_, _
from solver.audit.audit import AuditResult
from solver.core.money import rake_on
from solver.core.refusal import Refusal
from solver.deal.ledger import Settlement

_NO_END = N_("The last line has no end, so the file may have been cut off inside it.")
_FIELD_OF = {"points": "points", "net": "net", "amount": "amounts"}


def check_what_was_read(item: Item, entry: Entry, audit: AuditResult) -> None:
    """Refuse such a finding where the caller can mend the file, and otherwise warn of it."""
    rows = item.rows if isinstance(item, DealRows) else [item] if isinstance(item, Row) else []
    for row in rows:
        if not row.is_ended:
            _check_not_cut_off(row, audit)
            entry.warnings.append(_(_NO_END))
    if isinstance(item, DealRows) and audit.differences and audit.case.deal:
        _check_the_winnings(entry, audit)


def _check_not_cut_off(row: Row, audit: AuditResult) -> None:
    """A 2 where 23 is right, at the very end of a file, is no ground for a finding."""
    column = row.header.names[: len(row.cells)][-1]
    cells = row.header.filled_in(row.cells)
    for (field, player, _event), _ruled, correct in audit.differences:
        if field == _FIELD_OF.get(column) and player in (None, cells.get("player")):
            right = audit.case.currency.spell(correct) if field == "amounts" else str(correct)
            if row.header.reads(column) and right.startswith(cells.get(column, "")):
                raise Refusal("cut_off", f"{_NO_END} End the line if it is whole.", "ruling", field)


def _check_the_winnings(entry: Entry, audit: AuditResult) -> None:
    gains = [
        each
        for each in audit.differences
        if each.claim.field in ("net", "amounts") and each.correct > 0
    ]
    amounts = [ruled for claim, ruled in audit.claims.items() if claim.field == "amounts"]
    is_paid_wrongly = any(each.claim.field == "amounts" for each in gains)
    assert audit.case.deal
    is_all_paid_out = len(amounts) == len(audit.case.deal.results) and sum(amounts) >= 0
    is_underpaid = any(each.ruled < each.correct for each in gains)
    if is_paid_wrongly and not entry.has_rake and not is_all_paid_out:
        detail = (
            "The winner may have paid a rake, and none is stated. "
            "Add a rake_percent column, or give --rake-percent, which may be 0."
        )
        raise Refusal("required", detail, "deal", "rake_percent")
    if len(gains) == len(audit.differences) and not is_underpaid:
        entry.warnings.append(
            _(
                "The winner got more than these rows account for. Check that no seat's row is "
                "missing."
            )
        )
    elif not audit.case.deal.is_plain and not _adds_up(audit, audit.case.deal):
        entry.warnings.append(
            _("What these rows won and lost does not add up. Check that no seat's row is missing.")
        )


def _adds_up(audit: AuditResult, deal: Settlement) -> bool:
    """Where value cards pass between all the seats, a missing one may move anybody's figure."""
    nets, amounts = (
        [ruled for claim, ruled in audit.claims.items() if claim.field == field]
        for field in ("net", "amounts")
    )
    if len(nets) == len(deal.results):
        return not sum(nets)
    if deal.stakes and len(amounts) == len(deal.results):
        lost = -sum(amount for amount in amounts if amount < 0)
        return abs(sum(amounts) + rake_on(lost, deal.stakes.rake_percent, "down")) <= 1
    return True
