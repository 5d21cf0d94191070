"""Hands on which a plausible search gives the wrong answer. The oracle must agree with each."""

import json

import pytest

from solver import Rules, judge_cards, parse_cards, parse_cut, set_table
from tests.support.client import VALIDATE, part_of
from tests.support.contract import ROOT
from tests.support.hands import Hand

SEVEN = {"hand_size": 7, "min_sequences": 1}
NO_SEQUENCES = {"min_sequences": 0, "min_pure_sequences": 0}
TUNNELAS = {"decks": 3, "tunnela_is_pure": True}
UNPROTECTED = {"loss_protection": False}
NOT_ALONE = {"joker_only_sequence": False, "joker_only_set": False}
CORNERS = {
    "jokers that may not meld alone have no place beside a pure sequence": (
        "2H 3H 4H JK JK JK",
        "K",
        {"hand_size": 6, "min_sequences": 1} | NOT_ALONE,
        False,
        0,
    ),
    "jokers that may not meld alone all go with one spare card": (
        "2H 3H 4H 9S JK JK JK KD KS",
        "K",
        {"hand_size": 9, "min_sequences": 1} | NOT_ALONE,
        True,
        0,
    ),
    "jokers alone make the third sequence, beside an impure one": (
        "JC QC KC QC QH QS QD JD JC KD JK JS JK",
        "J",
        {"min_sequences": 3},
        True,
        0,
    ),
    "a joker with no place costs less than an ace left over": (
        "JK AC AS AD AH",
        "Q",
        NO_SEQUENCES | {"hand_size": 5, "ace_points": 1},
        False,
        0,
    ),
    "a wild card stands for itself in only one sequence": (
        "JK JK JK 5D 6D 8D",
        "8",
        {"hand_size": 6, "min_pure_sequences": 0, "max_jokers_per_sequence": 1},
        False,
        80,
    ),
    "pure sequences that leave only jokers are not given up for an ace less": (
        "9S 10S JS QS KS AS JK JK JK",
        "5",
        {"hand_size": 9, "min_sequences": 3, "max_jokers_per_sequence": 0, "ace_points": 1},
        False,
        0,
    ),
    "a spare joker with no place is no show": (
        "2H 3H 4H 5S 6S 7S JK",
        "K",
        SEVEN | {"min_sequences": 2, "min_pure_sequences": 2},
        False,
        0,
    ),
    "a spare wild card extends the pure sequence in its own place": (
        "2H 3H 4H 5H 9S 9H 9D 9C",
        "5",
        SEVEN | {"hand_size": 8},
        True,
        0,
    ),
    "a full set and a spare joker": (
        "2H 3H 4H 9S 9H 9D 9C JK",
        "5",
        SEVEN | {"hand_size": 8},
        False,
        0,
    ),
    "the same with loose jokers": (
        "2H 3H 4H 9S 9H 9D 9C JK",
        "5",
        SEVEN | {"hand_size": 8, "loose_jokers": True},
        True,
        0,
    ),
    "stopping at one pure sequence beats making two": (
        "7H 8H 9H 10H JH 2S 3S",
        "10",
        {"hand_size": 7},
        False,
        5,
    ),
    "a tunnela of wild cards is a sequence where jokers alone are not": (
        "2H 3H 4H 9S 9S 9S",
        "9",
        {"hand_size": 6, "decks": 3, "tunnela_is_pure": True, "joker_only_sequence": False},
        True,
        0,
    ),
    "six cards stay one sequence where two of three would not be long enough": (
        "2H 3H 4H 3S 4S JK 6S 7S 8S",
        "K",
        {"hand_size": 9, "sequence_of_four": True},
        True,
        0,
    ),
    "the sequence of four is still owed after a card is left over": (
        "JS JH JK 4S 5S 6S",
        "10",
        NO_SEQUENCES | {"hand_size": 6, "sequence_of_four": True},
        False,
        20,
    ),
    "a limit on jokers leaves a sequence its two, and its five cards": (
        "9H 10H JH 2S 3S JK 5S 6S",
        "K",
        {"hand_size": 8, "max_jokers_per_sequence": 1},
        True,
        0,
    ),
    "a full set has no room for the joker that a sequence may not take": (
        "2H 3H 4H 9S 9H 9D 9C JK",
        "K",
        SEVEN | {"hand_size": 8, "max_jokers_per_sequence": 0},
        False,
        0,
    ),
    "the discard is not the cheap ace": (
        "2H 3H 4H AS 9D",
        "K",
        SEVEN | {"hand_size": 4, "ace_points": 1},
        False,
        1,
    ),
    "with everything melded, the discard comes from a long meld": (
        "2H 3H 4H 5H 9S 9H 9D 9C",
        "K",
        SEVEN,
        True,
        0,
    ),
    "the best discard breaks a pure sequence that exempts nothing": (
        "JH QH KH 2S 2S 4D 5C",
        "9",
        {"hand_size": 6, "loss_protection": False, "no_pure_sequence": "card_total"},
        False,
        33,
    ),
    "a spare wild card joins a set when the only sequence must stay pure": (
        "5C 5H 5D 5S 4H 6H 6C 6S",
        "6",
        SEVEN,
        True,
        0,
    ),
    "a cheap ace is the discard when all else is melded": (
        "8S 9S 10S JS QS KS AS",
        "2",
        {"hand_size": 6, "ace": "low", "ace_points": 7},
        True,
        0,
    ),
    "the melds before a cheap ace are kept when it is the discard": (
        "2H 3H 4H AS AS AH AD",
        "K",
        SEVEN | {"hand_size": 6, "ace_points": 1},
        True,
        0,
    ),
    "a pure sequence is kept when it is all that saves a full count": (
        "AH 2H 3H JK 5H 9C",
        "3",
        SEVEN | {"hand_size": 5, "sequence_of_four": True, **UNPROTECTED},
        False,
        17,
    ),
    "pure sequences that are too few still leave the dearest card to discard": (
        "JH JH JK JC JS QS KS AS 2S 3S 4S",
        "J",
        {"hand_size": 10, "min_sequences": 3, "min_pure_sequences": 3, **UNPROTECTED},
        False,
        29,
    ),
    "one pure sequence of the three needed saves a full count": (
        "4D 5D 6D JK 8D QC KH 2S 2D",
        "K",
        {"hand_size": 9, "min_sequences": 3, **UNPROTECTED},
        False,
        37,
    ),
    "two tunnelas are a show where too few sequences would be a full count": (
        "5D 5D 5D 5S 5S 5S 4D",
        "5",
        TUNNELAS
        | {"hand_size": 6, "full_count_without_sequences": True, "max_jokers_per_sequence": 1},
        True,
        0,
    ),
    "a tunnela of wild cards is not pure where they cannot stand for themselves": (
        "4H 5H 6H 6C 6D 6C 6H 6C 7C 8C",
        "6",
        {"hand_size": 9, "wild_as_natural": False, "no_pure_sequence": "card_total", **TUNNELAS},
        False,
        16,
    ),
    "a tunnela beside a run is a show when the discard is a joker": (
        "7H 7H 7H 7D 7S JK 9H 10H JH",
        "7",
        {"hand_size": 8, "sequence_of_four": True, **TUNNELAS},
        True,
        0,
    ),
    "a tunnela is pure before a sequence of four is found": (
        "3S 4D 4S 4C 3H 3C 3C 3C",
        "3",
        {"hand_size": 7, "sequence_of_four": True, **TUNNELAS},
        False,
        8,
    ),
    "a pure sequence of five is whole where one of four is needed": (
        "6C 7C 8C 9C 10C 8D QC QS QD 2S",
        "A",
        {"hand_size": 10, "min_sequences": 3, "sequence_of_four": True},
        False,
        40,
    ),
    "a low ace has no sequence above the king for its jokers": (
        "4S 4D 4D AS 4C 4C",
        "4",
        NO_SEQUENCES | {"hand_size": 5, "ace": "low"},
        True,
        0,
    ),
    "a spare joker goes below a sequence that ends in the ace": (
        "QD KD AD JK JK 2D 2H 2C",
        "2",
        SEVEN | {"min_pure_sequences": 0},
        True,
        0,
    ),
    "jokers alone make the last sequence, and the melds before it are kept": (
        "AH AH AC AS AC JK 8H 8H AS AD",
        "A",
        {"hand_size": 9, "min_sequences": 3, "min_pure_sequences": 0},
        True,
        0,
    ),
}


@pytest.mark.parametrize(
    ("cards", "wild", "settings", "valid", "score"), CORNERS.values(), ids=CORNERS
)
def test_corner(cards, wild, settings, valid, score):
    hand = Hand(Rules(**settings), [wild], cards.split())
    best = judge_cards(hand.parsed, hand.table).best
    assert (best.valid, best.score) == (valid, score)
    assert hand.oracle.best(hand.cards)[:2] == (not valid, score)


def test_jokers_in_a_hand_with_no_pure_sequence_are_grouped_within_the_limit_on_them():
    rules = Rules(hand_size=8, wild_ranks=2, max_jokers_per_sequence=1)
    table = set_table(rules, parse_cut("A"), parse_cut("2"))
    best = judge_cards(parse_cards("2H 2C 2D 2S AC 8H 9H QC"), table).best
    assert [(len(group.cards), group.kind) for group in best.groups] == [(4, "set")]


def test_a_spare_joker_is_kept_in_its_meld_under_a_limit_on_jokers():
    table = set_table(Rules(hand_size=4, max_jokers_per_sequence=2, **NO_SEQUENCES), None)
    cards = parse_cards("JK 7S 7H 7D")
    assert [sorted(each.cards) for each in judge_cards(cards, table).best.groups] == [sorted(cards)]


@pytest.mark.parametrize("line", (ROOT / "tests/cases/search_edges.jsonl").read_text().splitlines())
def test_a_hand_that_a_faulty_search_got_wrong(api, line):
    case = json.loads(line)
    answer = api.answer(case.get("route", VALIDATE), case["request"])
    assert part_of(answer, case["expect"]) == case["expect"]
    assert case["expect"].get("outs") in (None, answer.get("outs"))  # And no others.
