"""Tells the usual disputes apart."""

from enum import StrEnum

from solver.audit.audit import AuditResult


class Cause(StrEnum):
    """What a dispute is likely to come from."""

    GROUPED_WRONGLY = "grouped_wrongly"
    NO_WINNING_GROUPING = "no_winning_grouping"
    OTHER_HOUSE_RULE = "other_house_rule"
    MISJUDGED = "misjudged"
    MISCOUNTED = "miscounted"


def causes(audit: AuditResult) -> list[Cause]:
    """Return the causes that the audit points to."""
    found = audit.differences
    present = {
        Cause.GROUPED_WRONGLY if verdict.best.valid else Cause.NO_WINNING_GROUPING
        for _, declared_it, verdict in audit.case.hands
        if declared_it and not verdict.valid
    }
    if audit.would_hold:
        present.add(Cause.OTHER_HOUSE_RULE)
    elif found and audit.all_tried:
        misjudged = any(each.claim.field in ("valid", "winner") for each in found)
        present.add(Cause.MISJUDGED if misjudged else Cause.MISCOUNTED)
    return [cause for cause in Cause if cause in present]
