import subprocess
import sys

import pytest

import service
import solver
from solver import VARIANTS, Refusal, Rules
from solver.rules import SETTINGS

NO_SEQUENCES = {"min_sequences": 0, "min_pure_sequences": 0}
NO_CAP = {"max_score": None, "no_pure_sequence": "card_total"}


@pytest.mark.parametrize(
    ("name", "row"),
    {
        "points": (13, 2, 1, 80, 80, 10, 30, None, None, None),
        "pool_51": (13, 2, 1, 80, 80, 10, 30, 51, 35, None),
        "pool_101": (13, 2, 1, 80, 80, 20, 40, 101, 79, 71),
        "pool_201": (13, 2, 1, 80, 80, 25, 50, 201, 174, 151),
        "deals": (13, 2, 1, 80, 80, 20, 40, None, None, None),
        "two_joker": (13, 2, 1, 80, 80, 10, 30, None, None, None),
        "seven_card": (7, 1, 1, 40, 40, 10, 40, None, None, None),
        "ten_card": (10, 1, 1, 60, 60, 10, 30, None, None, None),
        "pool_61": (13, 2, 1, 60, 60, 15, 30, 61, 45, None),
        "basic": (10, 0, 0, None, 0, 0, 0, None, None, None),
    }.items(),
)
def test_the_variants_are_the_rule_books(name, row):
    columns = (
        "hand_size min_sequences min_pure_sequences max_score wrong_show first_drop middle_drop "
        "pool_limit rejoin_below split_min_score"
    )
    assert tuple(getattr(VARIANTS[name], column) for column in columns.split()) == row


@pytest.mark.parametrize(
    ("variant", "settings", "blamed"),
    [
        ("points", {"min_pure_sequences": 3}, "min_pure_sequences"),
        ("seven_card", {"min_sequences": 3}, "min_sequences"),
        ("points", {"max_score": None}, "max_score"),
        ("deals", {"max_score": None, "no_pure_sequence": "card_total"}, "max_score"),
        (
            "points",
            {"max_score": None, "no_pure_sequence": "card_total", "drops_allowed": False},
            "max_score",
        ),
        ("points", {"min_loss": 81}, "min_loss"),
        ("points", {"format": "pool"}, "pool_limit"),
        ("pool_101", {"first_drop": 0}, "first_drop"),
        ("pool_101", {"rejoin_below": 101}, "rejoin_below"),
        ("pool_101", {"split_min_score": 101}, "split_min_score"),
        ("basic", {"decks": 2}, "decks"),
        ("basic", {"printed_jokers_per_deck": 1}, "printed_jokers_per_deck"),
        ("basic", {"wild_ranks": 1}, "wild_ranks"),
        ("gin", {"min_loss": 1}, "min_loss"),
        ("oklahoma_gin", {"gin_opening": "eleventh_card", "spade_doubles": False}, "oklahoma"),
        ("points", {"wrong_show_ends_deal": True}, "wrong_show_ends_deal"),
        ("points", {"hand_size": 6, "sequence_of_four": True}, "sequence_of_four"),
        ("points", NO_SEQUENCES | {"hand_size": 3, "sequence_of_four": True}, "sequence_of_four"),
        ("points", NO_SEQUENCES | {"max_score": None, "sequence_of_four": True}, "max_score"),
        ("points", NO_CAP | {"full_count_without_sequences": True}, "max_score"),
        ("points", NO_CAP | {"unsubmitted_hand": "full_count"}, "max_score"),
    ],
)
def test_settings_that_mean_nothing_together_are_refused(variant, settings, blamed):
    with pytest.raises(Refusal) as refusal:
        VARIANTS[variant].changed(settings)
    assert [(fault.code, fault.path) for fault in refusal.value.faults] == [
        ("contradictory_settings", (blamed,))
    ]


@pytest.mark.parametrize(
    ("variant", "settings"),
    [
        ("points", {"min_loss": 80}),
        ("points", {"hand_size": 6}),
        ("points", {"hand_size": 7, "sequence_of_four": True}),
        ("points", NO_SEQUENCES | {"hand_size": 4, "sequence_of_four": True}),
        ("points", NO_SEQUENCES | {"max_score": None}),
        ("pool_101", {"first_drop": 1, "wrong_show_ends_deal": True}),
    ],
)
def test_settings_that_only_just_go_together_are_taken(variant, settings):
    assert VARIANTS[variant].changed(settings).settings().items() >= settings.items()


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"decks": 0}, "decks takes a whole number from 1 to 3, not 0."),
        ({"decks": 4}, "decks takes a whole number from 1 to 3, not 4."),
        ({"decks": None}, "decks takes a whole number from 1 to 3, not null."),
        ({"max_score": 0}, "max_score takes a whole number from 1 to 1000, or null, not 0."),
        ({"decks": {}}, "decks takes a whole number from 1 to 3, not an object."),
        ({"deal_show": 1}, "deal_show takes true or false, not 1."),
        ({"ace": "high"}, "ace takes high_or_low or low, not 'high'."),
        ({"Deck": 1}, "There is no setting 'Deck'. The nearest is 'decks'."),
        ({"show_marriages": 3}, "show_marriages needs neighbour_jokers to be true."),
        ({"neighbour_jokers": True, "wild_ranks": 2}, "neighbour_jokers needs wild_ranks to be 1."),
    ],
)  # fmt: skip
def test_a_bad_value_is_refused_with_the_values_that_would_do(settings, why):
    with pytest.raises(Refusal) as refusal:
        Rules().changed(settings)
    assert str(refusal.value) == why


@pytest.mark.parametrize(
    ("variant", "settings", "game", "has_open_card", "takes_a_point_value"),
    [
        ("points", {"gin_opening": "eleventh_card"}, "indian", True, True),
        ("deals", {}, "indian", True, False),
        ("basic", {}, "basic", True, True),
        ("gin", {}, "gin", True, True),
        ("gin", {"gin_opening": "eleventh_card"}, "gin", False, True),
    ],
)
def test_the_game_follows_from_the_settings(
    variant, settings, game, has_open_card, takes_a_point_value
):
    rules = Rules(**VARIANTS[variant].settings() | settings)
    assert (rules.game, rules.has_open_card) == (game, has_open_card)
    assert (rules.why_no_point_value is None) == takes_a_point_value


@pytest.mark.parametrize(
    ("variant", "settings", "players", "may_drop"),
    [
        ("points", {}, 2, True),
        ("points", {"drops_allowed": False}, 3, False),
        ("deals", {"deals": 3}, 3, True),
        ("deals", {"deals": 3}, 2, False),
        ("deals", {"deals": 2}, 3, False),
        ("deals", {"deals": 1}, 3, False),
        ("deals", {"deals": 1, "drops_in_short_deals": True}, 2, True),
    ],
)
def test_who_may_drop(variant, settings, players, may_drop):
    assert VARIANTS[variant].changed(settings).allows_drops(players) == may_drop


def test_quitting_costs_a_drop_or_where_there_is_none_the_cap():
    rules = Rules(wrong_show=70)
    assert (rules.penalties(drops=True), rules.penalties(drops=False)) == ({10, 30, 70}, {70, 80})


def test_a_setting_applies_to_its_games_and_formats_and_is_varied_in_its_size_of_hand():
    def where(name, applies):
        return {variant for variant, rules in VARIANTS.items() if applies(rules, SETTINGS[name])}

    assert where("knock_limit", Rules.is_affected_by) == {"gin", "oklahoma_gin"}
    assert where("deals", Rules.may_differ_in) == {"deals"}
    assert where("show_dublees", Rules.may_differ_in) == {"twenty_one"}
    assert "points" in where("show_dublees", Rules.is_affected_by)


def test_true_is_not_one_even_after_one_has_been_cached():
    assert Rules().changed({"decks": 1}).decks == 1
    with pytest.raises(Refusal, match="whole number"):
        Rules().changed({"decks": True})


def test_the_digest_follows_the_settings_not_the_way_to_them():
    assert (
        VARIANTS["points"].changed(VARIANTS["pool_101"].settings()).digest
        == VARIANTS["pool_101"].digest
    )
    assert len({rules.digest for rules in VARIANTS.values()}) == len(VARIANTS)


def test_the_digests_that_callers_have_stored_stay_as_they_are():
    assert {name: rules.digest for name, rules in VARIANTS.items()} == {
        "points": "e3b0c44298fc1c14",
        "pool_51": "71a3f287040a4b99",
        "pool_101": "fff1a68a4df3c4e7",
        "pool_201": "f5aa13e67e44df32",
        "deals": "12cdc6dd9f4d0404",
        "two_joker": "10b1549a466649d5",
        "seven_card": "56f23676d5dc2c05",
        "basic": "5e9c043445ca4aa4",
        "ten_card": "0602c642c0fc5546",
        "pool_61": "3228b54f7857679d",
        "twenty_one": "2dd72e0f8a570a49",
        "gin": "23da57df3cf50c13",
        "oklahoma_gin": "4248695cd22fe2a0",
    }


def test_what_is_exported_stays_exported():
    assert service.__all__ == ["call", "create_app"]
    assert set(solver.__all__) >= {
        *("VARIANTS", "Refusal", "Rules", "Table", "Verdict", "set_table", "spell"),
        *("judge_basic", "judge_cards", "judge_groups"),
        *("parse_card", "parse_cards", "parse_cut", "parse_groups"),
    }


def test_the_solver_needs_only_the_standard_library():
    everything = (
        "import pkgutil, solver\n"
        "for each in pkgutil.walk_packages(solver.__path__, 'solver.'): __import__(each.name)"
    )
    run = subprocess.run([sys.executable, "-S", "-c", everything], cwd=solver.__path__[0] + "/..")
    assert run.returncode == 0
