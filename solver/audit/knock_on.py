"""How a wrong ruling on one player changes another's sum."""

from solver.audit.audit import AuditResult
from solver.audit.findings import MONEY_FIELDS, Between, Difference


def concerns(difference: Difference, player: str | None) -> bool:
    """Return whether a difference is about this player, and is not about money."""
    claim, ruled, correct = difference
    if claim.field == "winner":
        return player in (ruled, correct)
    return claim.player == player and claim.field not in MONEY_FIELDS


def follows_from_others(player: str | None, audit: AuditResult) -> bool:
    """Return whether the ruling is wrong on some player's points or win, but not on this one's."""
    charges = [each for each in audit.differences if each.claim.field not in MONEY_FIELDS]
    return bool(charges) and not any(concerns(each, player) for each in charges)


def points_short(player: str | None, audit: AuditResult) -> int | None:
    """Return how many points the ruling leaves the player short, if that is known."""
    short: dict[str | None, int] = {}
    for (field, whose, event), ruled, correct in audit.differences:
        if event is not None or field == "winner" or isinstance(correct, Between):
            return None
        if field in ("points", "net"):
            short[whose] = ruled - correct if field == "points" else correct - ruled
    deal = audit.case.deal
    if player not in short and deal and deal.is_plain and player == deal.winner:
        return -sum(short.values())  # What the others were charged too much went to the winner.
    return short.get(player)
