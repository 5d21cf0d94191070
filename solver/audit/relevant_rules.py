"""The rules that decided a case: those that, set otherwise, would have changed its outcome."""

from collections.abc import Iterator

from solver.audit.dispute import Dispute
from solver.audit.findings import Claims
from solver.audit.house_rules import Change, with_each
from solver.audit.rule_trials import Trial
from solver.pacing import OverBudget
from solver.rules import SETTINGS, Rules
from solver.rules.hand_settings import OF_THE_SHOE, TheGame


def relevant_rules(dispute: Dispute, claims: Claims, rules: Rules, player: str | None) -> list[str]:
    """Return the settings that decided one player's outcome, or with None, anyone's."""
    trial = Trial(dispute, claims, rules)

    def outcome(under: Rules) -> Claims | None:
        correct = trial.readings_under(under).nearest.correct
        if correct is None or player is None:
            return correct
        return {claim: value for claim, value in correct.items() if claim.player in (player, None)}

    try:
        usual = outcome(rules)
    except OverBudget:
        return []  # A shorter list is better than no report.
    changes, _ = trial.changes_that(
        lambda under: outcome(under) != usual, _nearby_changes(rules), one_per_setting=True
    )
    found = [change.setting for change in changes]
    if dispute.reveal_seeds and any(record.shuffle for record in dispute.records):
        found = [*OF_THE_SHOE, *found]  # The reader needs them to work out the cards.
    return list(dict.fromkeys(found))


def _nearby_changes(rules: Rules) -> Iterator[tuple[Change, Rules]]:
    """Yield small changes to each setting, skipping one that is off both here and by default."""
    for name, value in rules.settings().items():
        setting = SETTINGS[name]
        is_off = (value is None or value is False) and not getattr(Rules, name)
        if is_off and not setting.matters_when_off:
            continue
        if rules.is_affected_by(setting) and setting.topic != TheGame.TITLE:
            beside = (value - 1, value + 1) if type(value) is int else ()
            yield from with_each(rules, name, {*setting.usual, *beside})
