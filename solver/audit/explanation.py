"""Tells the usual disputes apart, and says the finding in sentences that a player can follow."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from solver.audit.findings import Difference, Finding
from solver.audit.hearing import AuditResult
from solver.audit.sum_sentences import explain_sums, say_wrong_either_way, what_to_send
from solver.core.words import count, ordinal
from solver.rules import SETTINGS


class Cause(StrEnum):
    GROUPED_WRONGLY = "grouped_wrongly"
    NO_WINNING_GROUPING = "no_winning_grouping"
    OTHER_HOUSE_RULE = "other_house_rule"
    MISJUDGED = "misjudged"
    MISCOUNTED = "miscounted"


_OPENING = {
    Finding.UPHELD: "The platform's ruling is right.",
    Finding.OVERTURNED: "The platform's ruling is wrong under the rules in force.",
    Finding.UNDECIDABLE: "The platform's ruling cannot be tested against this record.",
}
_NOT_FROM_ONE_HAND = "The platform's charge cannot be tested against this hand alone."
_NO_RULE_EXPLAINS = (
    "No single change of a common house rule explains the ruling. That leaves several changes "
    "together, an unusual rule, or a mistake."
)


def causes(audit: AuditResult) -> list[Cause]:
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


def explain(audit: AuditResult, why: Sequence[Cause]) -> Iterator[str]:
    case = audit.case
    is_of_one_hand = audit.finding is Finding.UNDECIDABLE and case.to_send
    yield _NOT_FROM_ONE_HAND if is_of_one_hand else _OPENING[audit.finding]
    yield from case.account
    if is_of_one_hand:
        yield from map(what_to_send, case.to_send)
    for each in audit.differences:
        if each.claim.field == "points" and audit.is_charge_open:
            yield say_wrong_either_way(each.ruled)
        elif each.owed is None:
            sentence, event = _difference(each), each.claim.event
            yield sentence if event is None else f"At the {ordinal(event)} event, t{sentence[1:]}"
    yield from explain_sums(audit.sums, case.currency)
    for setting, value in audit.would_hold:
        change = "left unset" if value is None else f"set to {_in_words(str(value))}"
        if isinstance(value, bool):
            change = f"turned {'on' if value else 'off'}"
        yield (
            f"The ruling would be right under another house rule: {_in_words(setting)} {change}. "
            f'That setting says: "{_in_words(SETTINGS[setting].description)}"'
        )
    if Cause.MISJUDGED in why or Cause.MISCOUNTED in why:
        yield _NO_RULE_EXPLAINS


def _in_words(code: str) -> str:
    return code.replace("_", " ").replace("null:", "unset:")


def _difference(difference: Difference) -> str:
    (field, player, _), ruled, correct = difference
    who = "the player" if player is None else f"player {player}"
    if field == "points":
        return f"The platform charged {who} {count(int(ruled), 'point')} instead of {correct}."
    if field == "net":
        return f"The platform gave {who} a net of {ruled} points instead of {correct}."
    if field == "winner":
        won = "the deal had none" if correct is None else f"player {correct} won"
        return f"The platform named player {ruled} the winner, but {won}."
    if ruled:
        return "The platform ruled the hand valid, but it is not."
    return "The platform ruled the hand invalid, but it is valid."
