import pytest

from solver import Refusal, parse_card, parse_cards, parse_cut, parse_groups, spell
from tests.support.hands import DECK

SPELLINGS = {
    "10H": [
        "10h",
        " 10H\t",
        "TH",
        "H10",
        "ht",
        "10-H",
        "H_10",
        "10♥",
        "♡T",
        "10♥\ufe0f",
        "10_hearts",
    ],
    "AS": [
        "1S",
        "14s",
        "SA",
        "S1",
        "A♠",
        "A♤",
        {"rank": "ace", "suit": "Spades"},
        {"rank": 1, "suit": "s"},
    ],
    "JD": ["11D", "DJ", "j♦", "J♢", {"rank": "J", "suit": "♦"}],
    "QC": ["12C", "C-12", "Q♣\ufe0f", "Q♧"],
    "KS": ["13S", "SK", {"rank": "13", "suit": "spade"}],
    "JK": ["jk", "Joker", "PJ", "JKR", "🃏", {"rank": "joker"}, {"rank": "JK", "suit": None}],
}


@pytest.mark.parametrize(
    ("name", "spelling"), [(name, each) for name, all_ in SPELLINGS.items() for each in all_]
)
def test_every_spelling_is_its_card(name, spelling):
    assert spell([parse_card(spelling)]) == [name]


def test_standard_names_come_back_as_they_went_in():
    assert spell(parse_cards([*DECK, "JK"])) == [*DECK, "JK"]


@pytest.mark.parametrize(
    "value",
    [
        *("", "H", "10", "0H", "15S", "01S", "AHH", "A H", "A\u017f", "\uff17H", "KJ", "10--H"),
        *(None, True, 1.5, ["AH"], {}, {"rank": "A"}, {"rank": "A", "suit": 1}),
        *({"rank": True, "suit": "S"}, {"rank": "A", "colour": "S"}),
        {"rank": "joker", "suit": "S"},
    ],
)
def test_what_could_mean_more_or_less_than_one_card_is_refused(value):
    with pytest.raises(Refusal) as refusal:
        parse_card(value)
    assert refusal.value.faults[0].code == "unknown_card"


def test_a_bare_integer_is_refused_with_the_reason():
    with pytest.raises(Refusal, match="every server numbers its cards differently"):
        parse_cards(["AH", 17])


@pytest.mark.parametrize("text", ["AH 2H 3H", "ah,2h,3h", " AH ,\n2H,\u00a03H, "])
def test_a_list_may_be_one_string(text):
    assert spell(parse_cards(text)) == ["AH", "2H", "3H"]


def test_groups_may_be_one_string_and_empty_ones_keep_their_place():
    assert [spell(group) for group in parse_groups("AH 2H | | KS")] == [["AH", "2H"], [], ["KS"]]


@pytest.mark.parametrize(
    ("cut", "rank"), [("7h", 7), ("7", 7), ("j", 11), ("T", 10), ("1", 14), ("JK", 14)]
)
def test_a_cut_makes_its_rank_wild_and_a_printed_joker_the_aces(cut, rank):
    assert parse_cut(cut).rank == rank
