"""The search for a rule book, on histories so small that the right one can be seen."""

from dataclasses import replace

import pytest

from service.operations import AUDIT
from solver import VARIANTS
from solver.audit.dispute import claims_of
from solver.audit.other_rules import Trial
from solver.fit import fit, points_too_many, shown_values, usual_values
from solver.rules.changes import Change
from tests.support import gin
from tests.support.client import without
from tests.support.disputes import COSTS_18, ruled
from tests.support.matches import game

POINTS, GIN, NONE = VARIANTS["points"], VARIANTS["gin"], frozenset()
WITH_AN_ACE = COSTS_18.replace("QH", "AH")  # 8 and the ace.


def trial_of(body, base=POINTS, **overrides):
    dispute = AUDIT.schema.read(body)
    return Trial(dispute, claims_of(dispute), base, overrides)


def changes_of(**settings):
    return frozenset(map(Change._make, settings.items()))


def loser(points, groups=COSTS_18):
    hand = {"wild_joker": "7H", "groups": groups}
    return {"hand": hand, "role": "loser", "ruling": {"points": points}}


def quitters(**charges):
    seats = [{"id": name, "outcome": name} for name in ("in_play", *charges)]
    return {"deal": {"players": seats}, "ruling": {"points": charges}}


def fitted(rulings, start=(), left_out=()):
    trials = list(map(trial_of, rulings))
    start, left_out = (frozenset(map(Change._make, pairs)) for pairs in (start, left_out))
    return dict(fit(POINTS, trials, start, left_out)[0])


def values_by_name(values):
    return {name: [value for each, value in values if each == name] for name, _ in values}


def test_a_rulings_own_settings_outweigh_any_change():
    ruling, changes = trial_of(loser(9, WITH_AN_ACE), ace_points=1), changes_of(ace_points=11)
    assert (ruling.upholds(changes), ruling.cares_about("ace_points")) == (True, False)
    assert list(ruling.right_figures(changes | changes_of(min_loss=12)).values()) == [12]
    assert not ruling.upholds(changes | changes_of(min_loss=12))


def test_a_hand_cares_only_about_settings_that_could_change_its_charge():
    names = ("first_drop", "wrong_show", "ace_points", "min_loss")
    assert list(map(trial_of(loser(18)).cares_about, names)) == [False, False, False, True]


@pytest.mark.parametrize(("points", "holds"), [(18, True), (80, True), (50, False)])
def test_a_hand_with_no_role_holds_as_a_losers_or_as_a_wrong_show(points, holds):
    dispute = AUDIT.schema.read(without(loser(points), "role"))
    ruling = Trial(replace(dispute, not_known=("role",)), claims_of(dispute), POINTS)
    assert ruling.upholds(NONE) == holds


@pytest.mark.parametrize("valid", [True, False])
def test_a_loser_in_basic_has_not_gone_out_though_every_card_would_meld(valid):
    hand = {"variant": "basic", "cards": "2S 3S 4S", "may_discard": False}
    body = {"hand": hand, "role": "loser", "ruling": {"valid": valid, "points": 9}}
    assert trial_of(body, VARIANTS["basic"]).upholds(NONE) != valid


def test_no_ruling_holds_under_settings_that_clash():
    ruling, clash = trial_of(loser(18)), changes_of(min_loss=99)
    assert (ruling.upholds(clash), ruling.right_figures(clash)) == (False, {})


def test_an_error_is_the_points_too_many_in_a_wrong_charge():
    ruling = {"points": {"first_drop": 10, "middle_drop": 45}, "net": {"in_play": 55}}
    seats = [{"id": name, "outcome": name} for name in ("in_play", "first_drop", "middle_drop")]
    assert points_too_many(trial_of({"deal": {"players": seats}, "ruling": ruling}), NONE) == [15]


def test_the_usual_values_are_those_of_the_settings_that_the_rulings_could_show():
    values = values_by_name(usual_values(POINTS, [trial_of(loser(18))]))
    assert {name: values[name] for name in ("decks", "max_score", "min_loss", "ace_points")} == {
        "decks": [2, 1, 3],
        "max_score": [80, 40, None],
        "min_loss": [2, 0],
        "ace_points": [10, 11, 1],
    }
    assert (values["loose_jokers"], values["wild_as_natural"]) == ([False, True], [True, False])
    assert values["wrong_show"] == [80, 40, 0]
    assert values.keys().isdisjoint({"first_drop", "hand_size", "wild_ranks", "knock_limit"})


@pytest.mark.parametrize(
    ("rulings", "name", "values"),
    [
        ([quitters(first_drop=17)] * 2, "first_drop", [17]),
        ([quitters(first_drop=17), quitters(first_drop=19)], "first_drop", []),
        ([quitters(first_drop=n) for n in [17, 19] * 3 + [21] * 2], "first_drop", [17, 19]),
        ([quitters(first_drop=0)] * 2, "first_drop", [0]),
        ([quitters(first_drop=1000)] * 2, "first_drop", [1000]),
        ([quitters(first_drop=10)] * 2, "first_drop", []),
        ([loser(33, WITH_AN_ACE)] * 2, "ace_points", [25]),
        ([loser(9, WITH_AN_ACE)] * 2, "ace_points", [1]),
        ([loser(90)] * 2, "min_loss", [90]),  # It needs a higher cap too.
    ],
)  # fmt: skip
def test_a_number_is_shown_by_two_failing_rulings_that_it_would_uphold(rulings, name, values):
    shown = shown_values(POINTS, list(map(trial_of, rulings)), NONE)
    assert sorted(values_by_name(shown).get(name, [])) == values


def test_a_bonus_is_shown_by_the_error_under_the_changes_so_far():
    deal = gin.deal(gin.KNOCK | {"groups": "AS 2S 3S 4S | 7C 8C 9C | KC KD KH"})
    ruling = trial_of({"deal": deal, "ruling": {"points": {"b": 36 + 33}}}, GIN)
    shown = shown_values(GIN, [ruling] * 2, changes_of(gin_bonus=20))
    assert values_by_name(shown)["gin_bonus"] == [33]


DROPS = {"first_drop": 20, "middle_drop": 40}
ODD_DROPS = {"first_drop": 17, "middle_drop": 43}


@pytest.mark.parametrize(
    ("rulings", "book"),
    [
        ([quitters(first_drop=20)], {}),
        ([quitters(first_drop=20)] * 2, {"first_drop": 20}),
        ([quitters(first_drop=20)] * 3 + [quitters(first_drop=10)] * 2, {}),
        ([quitters(first_drop=20)] * 4 + [quitters(first_drop=10)] * 2, {"first_drop": 20}),
        ([quitters(first_drop=20)] * 2 + [quitters(middle_drop=40)] * 2, DROPS),
        ([quitters(**DROPS)] * 3, {}),
        ([quitters(**DROPS)] * 4, DROPS),
        ([quitters(**ODD_DROPS)] * 4 + [quitters(first_drop=17)] * 2, ODD_DROPS),
    ],
)  # fmt: skip
def test_each_change_must_be_worth_more_than_a_ruling_and_a_half(rulings, book):
    assert fitted(rulings) == book


def test_three_changes_that_help_only_together_are_found():
    rulings = [quitters(**DROPS, missed_turns=80)] * 5
    assert fitted(rulings) == DROPS | {"missed_turns_penalty": 80}


def test_a_change_that_no_ruling_needs_is_taken_back():
    assert fitted([quitters(first_drop=20)] * 2, start=DROPS.items()) == {"first_drop": 20}


def test_a_value_that_is_left_out_is_neither_kept_nor_tried():
    assert fitted([quitters(first_drop=20)] * 2, DROPS.items(), left_out=DROPS.items()) == {}


@pytest.mark.parametrize(
    ("groups", "cut", "change"),
    [
        ("2S 3S 4S | JK JK JK", None, {"joker_only_sequence": False}),
        ("2S 3S 4S | 5H 6H 7H | JK", None, {"loose_jokers": True}),
        ("2S 3S 4S | 5H 6H 7H | 9S 9H 9D 9C JK", None, {"max_set_size": 13}),
        ("2S 3S 4S | 5H 6H JK", None, {"max_jokers_per_sequence": 0}),
        ("2S 3S 4S | 5H 6H JK", "2D", {"wild_as_natural": False}),
        ("2S 2S 2S | 5H 6H JK", None, {"tunnela_is_pure": True}),
        ("2S 3S 4S | QH KH AH", None, {"ace": "low"}),
    ],
)
def test_a_setting_is_tried_on_the_least_hand_that_it_can_change(groups, cut, change):
    rules = POINTS.changed({"hand_size": len(groups.replace("|", "").split()), "decks": 3})
    hand = {"wild_joker": cut, "groups": groups}
    shown = trial_of({"hand": hand, "ruling": {"valid": True}}, rules)
    assert shown.upholds(NONE) != shown.upholds(changes_of(**change))


def test_a_game_that_the_variant_refuses_may_hold_under_a_change():
    seats = [
        {"id": "a", "outcome": "show", "groups": "AH 2H 3H | 5C 6C 7C | 9S 9H 9D 9C"},
        {"id": "b", "outcome": "first_drop"},
    ]
    deal = {"type": "deal", "wild_joker": "4D", "players": seats}
    ten_cards = changes_of(hand_size=10)
    for charge, holds in ((20, True), (21, False)):
        ruling = trial_of({"game": game("ab", ruled(deal, b=charge))}, VARIANTS["pool_101"])
        assert (ruling.upholds(NONE), ruling.upholds(ten_cards)) == (False, holds)
