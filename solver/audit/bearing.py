"""The rules that bore on a case: those that, set otherwise, would have changed its outcome."""

from collections.abc import Iterator
from contextlib import suppress

from solver.audit.dispute import Dispute
from solver.audit.findings import Claims
from solver.audit.subjects import subject_of
from solver.core.pacing import OverBudget, give_way
from solver.core.refusal import Refusal
from solver.rules import SETTINGS, Rules
from solver.rules.table import TheGame


def rules_that_bore(dispute: Dispute, rules: Rules, player: str | None) -> Iterator[str]:
    """On one player, or on anyone. A rule that is not in force is no part of the story."""
    subject = subject_of(dispute)

    def outcome(under: Rules) -> Claims | None:
        give_way()
        correct = subject.retry(dispute, under).correct
        if correct is None or player is None:
            return correct
        return {claim: value for claim, value in correct.items() if claim.player in (player, None)}

    def changes_it(name: str, value: object, usual: Claims | None) -> bool:
        try:
            return outcome(rules.changed({name: value})) != usual
        except OverBudget:
            raise
        except Refusal:
            return False

    with suppress(OverBudget):  # A shorter list is better than no report.
        usual = outcome(rules)
        for name, setting in SETTINGS.items():
            value = getattr(rules, name)
            is_off = (value is None or value is False) and not getattr(Rules, name)
            if is_off and not setting.matters_when_off:
                continue
            if rules.is_affected_by(setting) and setting.topic != TheGame.TITLE:
                others = {*setting.usual, *((value - 1, value + 1) if type(value) is int else ())}
                if any(changes_it(name, other, usual) for other in others - {value}):
                    yield name
