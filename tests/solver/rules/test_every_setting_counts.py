"""A setting that is taken and then ignored gives a confident wrong answer."""

import pytest

import service
from solver import VARIANTS, Refusal
from solver.rules import SETTINGS
from solver.rules.changes import changes_to
from tests.support.client import without
from tests.support.probes import requests_for

PAIRS = [
    (variant, name)
    for variant, rules in VARIANTS.items()
    for name, setting in SETTINGS.items()
    if rules.is_affected_by(setting)
]

# A setting is also tried beside what it builds on, where a variant lacks that.
_SPLITS = {"split_min_score": 0}
_NO_NEIGHBOURS = {"neighbour_jokers": False} | {
    name: 0 for name in SETTINGS if name.startswith(("marriage_", "card_"))
}
BUILDS_ON = {
    "tunnela_is_pure": {"decks": 3},
    "joker_only_set": {"joker_only_sequence": False},
    "joker_tunnela": {"tunnela_is_pure": True},
    "second_joker_after_turns": {"wild_ranks": 2} | _NO_NEIGHBOURS,
    "loss_protection": {"min_sequences": 2, "min_pure_sequences": 1},
    "full_count_without_sequences": {"min_sequences": 2, "min_pure_sequences": 1},
    "split_max_drop_gap": _SPLITS,
    "split_drop_value": _SPLITS,
    "split_needs_elimination": _SPLITS,
    "split_keeps_one_fee": _SPLITS,
}


def other_values(name, rules):
    setting, value = SETTINGS[name], getattr(rules, name)
    beside = (value - 1, value + 1) if type(value) is int else ()
    values = [*setting.usual, *setting.choices, *beside, *(setting.bounds or (True, False)), None]
    return [*dict.fromkeys(change.value for change in changes_to(rules, name, values))]


def answer(operation, request, rules):
    try:
        return without(
            service.call(operation, request | {"rules": request.get("rules", {}) | rules}),
            "ruleset",
        )
    except Refusal as refusal:
        return refusal.faults[0].code


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "name"), PAIRS)
def test_a_setting_changes_some_answer_or_is_refused(variant, name):
    rules, beside = VARIANTS[variant], BUILDS_ON.get(name, {})
    if (needed := SETTINGS[name].needs) in SETTINGS and not getattr(rules, needed):
        beside = dict(zip([needed], other_values(needed, rules), strict=False))
    values = other_values(name, rules.changed(beside))
    assert not values or any(
        answer(operation, request, beside | {name: value}) != usual
        for operation, request in requests_for(variant, beside, SETTINGS[name].subjects)
        for usual in [answer(operation, request, beside)]
        for value in values
    )
