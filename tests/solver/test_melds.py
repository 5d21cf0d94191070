import pytest

from solver import Rules, parse_cards, parse_cut, set_table, spell
from solver.melds import read_group


def read(cards, **settings):
    return read_group(parse_cards(cards), set_table(Rules(**settings), parse_cut("7")))


@pytest.mark.parametrize(
    ("cards", "settings", "kind"),
    [
        ("3H AH 2H", {}, "pure_sequence"),
        ("QH KH AH", {}, "pure_sequence"),
        ("6H 7H 8H", {}, "pure_sequence"),
        ("6H 7H 8H", {"wild_as_natural": False}, "impure_sequence"),
        ("6H 7S 8H", {}, "impure_sequence"),
        ("5H 5H 5H", {"tunnela_is_pure": True}, "pure_sequence"),
        ("7H 7H 7H", {"tunnela_is_pure": True}, "pure_sequence"),
        ("7H 7H 7H", {"tunnela_is_pure": True, "wild_as_natural": False}, "impure_sequence"),
        ("JK JK JK", {"tunnela_is_pure": True}, "impure_sequence"),
        ("KH JK JK", {}, "impure_sequence"),
        ("JK 7S 7D", {"joker_only_sequence": False}, "set"),
        ("5H 5S 5D 5C JK", {"max_set_size": 5}, "set"),
    ],
)
def test_a_group_gets_its_strongest_reading(cards, settings, kind):
    assert read(cards, **settings).kind == kind


@pytest.mark.parametrize(
    ("cards", "settings", "code", "said"),
    [
        ("AH 2H", {}, "too_short", "has 2"),
        ("5H 5S 5D 5C JK", {}, "too_long", "at most 4"),
        ("JK JK JK JK 7H", {"joker_only_sequence": False}, "too_long", "has 5"),
        (
            "7S 7H 7D",
            {"joker_only_sequence": False, "joker_only_set": False},
            "only_jokers",
            "no meld",
        ),
        ("5H 5H 5S", {}, "repeated_suit", "5H"),
        ("5H 5H 5H JK", {"tunnela_is_pure": True}, "repeated_suit", "5H"),
        ("4H 5H 5H 6H", {}, "repeated_rank", "5H"),
        ("2H 3H 5H", {}, "gap", "lacks 4H, with no joker"),
        ("9H JK KH", {}, "gap", "lacks 10H JH QH, with only 1 joker"),
        ("4H 7H 8H 10H", {}, "gap", "lacks 5H 6H 9H, with no other joker"),
        ("4H 7H 7H 9H", {}, "gap", "lacks 5H 6H 8H, with only 1 other joker"),
        ("4H 7S 9H", {}, "gap", "lacks 5H 6H 7H 8H, with only 1 joker"),
        ("KH AH 2H", {}, "wraps_around", "corner"),
        ("KH JK 2H", {}, "wraps_around", "corner"),
        ("QH KH AH", {"ace": "low"}, "ace_is_low", "low"),
        ("2H 3S 4H", {}, "mixed", "neither"),
    ],
)
def test_a_bad_group_says_why(cards, settings, code, said):
    reason = read(cards, **settings).reason
    assert reason.code == code
    assert said in reason.detail


@pytest.mark.parametrize(
    ("cards", "settings", "stands_for"),
    [
        ("4C 5C JK 7S", {}, "4C 5C 6C 7C"),
        ("JK AC KC", {}, "QC AC KC"),
        ("QC KC JK", {"ace": "low"}, "QC KC JC"),
        ("AC JK 3C", {}, "AC 2C 3C"),
        ("9S JK 9H", {}, "9S 9D 9H"),
    ],
)
def test_each_joker_stands_for_a_card(cards, settings, stands_for):
    assert spell(read(cards, **settings).stands_for) == stands_for.split()
