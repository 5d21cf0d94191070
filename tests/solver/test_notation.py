import pickle

import pytest

from solver import Refusal, parse_card, parse_cards, parse_cut, parse_groups, spell
from solver.cards import ACE, JOKER, Cut, cut_of
from solver.notation import MAX_CARDS, reading_names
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
    "JD": ["11D", "DJ", "j♦", "J♢", {"rank": "J", "suit": "♦"}, {"r": "J", "suit": "D"}],
    "QC": ["12C", "C-12", "Q♣\ufe0f", "Q♧"],
    "KS": ["13S", "SK", {"rank": "13", "suit": "spade"}],
    "JK": [
        *("jk", "Joker", "PJ", "JKR", "🃏", {"rank": "joker"}),
        *({"rank": "JK", "suit": suit} for suit in (None, "", "joker")),
    ],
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
    ("cut", "rank"), [("7h", 7), ("7", 7), ("J", 11), ("q", 12), ("T", 10), ("1", 14), ("JK", 14)]
)
def test_a_cut_makes_its_rank_wild_and_a_printed_joker_the_aces(cut, rank):
    assert parse_cut(cut).rank == rank


def test_a_cut_keeps_its_card_unless_only_a_rank_was_sent():
    assert [parse_cut({key: 7}) for key in ("rank", "r")] == [Cut(7), Cut(7)]
    assert cut_of(JOKER) == Cut(ACE, JOKER)


def test_a_group_may_be_one_card_as_an_object_or_a_platforms_number():
    with reading_names({"17": parse_card("4D")}):
        groups = parse_groups(["AH 2H", {"rank": "K", "suit": "S"}, 17, 17.0])
    assert [spell(group) for group in groups] == [["AH", "2H"], ["KS"], ["4D"], ["4D"]]


def test_only_text_or_a_number_is_a_platforms_name():
    with reading_names({"None": JOKER, "True": JOKER}):
        for value in (None, True):
            with pytest.raises(Refusal, match="is not a card"):
                parse_card(value)


def test_one_card_is_a_group_and_two_loose_ones_are_a_flat_list():
    assert parse_groups(["AH"]) == (parse_cards("AH"),)
    with pytest.raises(Refusal, match="flat list"):
        parse_groups(["AH", "2H"])


@pytest.mark.parametrize(
    ("parse", "value"),
    [
        (parse_groups, "AH 2H 3H"),
        (parse_groups, 7),
        (parse_groups, {"|": 1}),
        (parse_cards, {"rank": "A", "suit": "H"}),
    ],
)
def test_what_is_no_list_is_refused(parse, value):
    with pytest.raises(Refusal) as refusal:
        parse(value)
    assert [fault.code for fault in refusal.value.faults] == ["wrong_type"]


def test_a_list_is_read_up_to_its_limit_and_faults_past_that_are_not_listed():
    assert len(parse_cards(["AH"] * MAX_CARDS)) == MAX_CARDS
    with pytest.raises(Refusal, match="at most 200"):
        parse_cards("AH " * (MAX_CARDS + 1))
    with pytest.raises(Refusal) as refusal:
        parse_groups([["X"] * 100] * 5)
    assert len(refusal.value.faults) == 300


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("1O", "'1O'"),
        ("x" * 64, repr("x" * 64)),
        ("x" * 65, repr("x" * 61 + "...")),
        (None, "null"),
        (True, "true"),
        (1.5, "1.5"),
        (["AH"], "a list"),
        (17, "17"),
        (10**70, str(10**63)),
    ],
)
def test_a_refusal_begins_with_what_was_sent_in_short(value, shown):
    with pytest.raises(Refusal) as refusal:
        parse_card(value)
    assert str(refusal.value).startswith(f"{shown} is ")


def test_a_refusal_keeps_its_faults_on_the_way_from_another_process():
    with pytest.raises(Refusal) as refusal:
        parse_cards("AH X Y")
    sent = pickle.loads(pickle.dumps(refusal.value))
    assert (sent.faults, sent.args[0]) == (refusal.value.faults, "unknown_card")
