import subprocess
import sys

import pytest

import service
import solver
from solver import VARIANTS, Refusal, Rules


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
    ],
)
def test_settings_that_mean_nothing_together_are_refused(variant, settings, blamed):
    with pytest.raises(Refusal) as refusal:
        VARIANTS[variant].changed(settings)
    assert [(fault.code, fault.path) for fault in refusal.value.faults] == [
        ("contradictory_settings", (blamed,))
    ]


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
