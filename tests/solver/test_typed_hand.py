import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import Refusal, parse_cards, spell
from solver.typed_hand import parse_hand
from tests.support.hands import DECK

SYMBOLS = str.maketrans("SHDC", "♠♥♦♣")
WORDS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SPELLINGS = [
    lambda card: card,
    str.lower,
    lambda card: card.translate(SYMBOLS),
    lambda card: card[:-1] + " " + card[-1].translate(SYMBOLS),
    lambda card: card.replace("H", "❤️"),
    lambda card: f"{card[:-1]} of {WORDS[card[-1]]}",
    lambda card: card[-1] + card[:-1],
    lambda card: card[-1] + "-" + card[:-1],
]
BREAKS = ["|", " | ", "\n", "\r\n", ";", "; ", " / ", "/", "\n\n"]
CARDS = st.sampled_from([*DECK, "JK"])


def read(text):
    hand = parse_hand(text)
    return spell(hand.cards) if hand.groups is None else [spell(group) for group in hand.groups]


def written(cards, spelling, joint):
    return joint.join(card if card == "JK" else spelling(card) for card in cards)


@given(
    st.lists(st.lists(CARDS, min_size=1, max_size=6), min_size=2, max_size=7),
    st.sampled_from(SPELLINGS),
    st.sampled_from([" ", "-", ", ", ",", ""]),
    st.data(),
)
def test_any_grouping_in_any_style_reads_back_as_that_grouping(groups, spelling, joint, data):
    groups[0] += ["2S", "3S"]  # Lone cards and pairs alone can be ungrouped, or have two readings.
    if not joint:
        spelling = SPELLINGS[2]
    rows = [written(group, spelling, joint) for group in groups]
    # Among bars, a line break beside one or two cards may be a long line that ran on.
    left_out = data.draw(st.sampled_from("|\n")) if min(map(len, groups)) < 3 else "neither"
    breaks = st.sampled_from([each for each in BREAKS if left_out not in each])
    styles = [
        rows[0] + "".join(data.draw(breaks) + row for row in rows[1:]),
        *(
            between.join(pair[0] + row + pair[1] for row in rows)
            for pair in ("[]", "()", "{}")
            for between in ("", " ", ", ")
        ),
        json.dumps(groups),
        json.dumps([" ".join(group) for group in groups], indent=2),
        repr(groups),
    ]
    if "," not in joint:
        styles += [", ".join(rows), ",".join(rows)]
    assert [text for text in styles if read(text) != groups] == []


@given(
    st.lists(CARDS, min_size=1, max_size=22),
    st.sampled_from(SPELLINGS),
    st.sampled_from([" ", "  ", "-", ",", ", ", "\n", ",\n", "\t", ";", " | "]),
)
def test_one_kind_of_separator_throughout_is_ungrouped(cards, spelling, joint):
    text = written(cards, spelling, joint)
    assert [read(each) for each in (text, text + "\n", f"[{text}]", json.dumps(cards))] == [
        cards
    ] * 4


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("ah-2h-3h 5c-6c-jk", ["AH 2H 3H", "5C 6C JK"]),
        ("AH 2H 3H - 5C 6C JK", ["AH 2H 3H", "5C 6C JK"]),
        ("AH 2H 3H\t5C 6C\tJK", ["AH 2H 3H", "5C 6C", "JK"]),
        ("AH 2H 3H, 5C 6C JK,\n9S 9H 9D", ["AH 2H 3H", "5C 6C JK", "9S 9H 9D"]),
        ("AH, 2H, 3H,\n5C, 6C, JK,", ["AH 2H 3H", "5C 6C JK"]),
        ("AH 2H 3H.\n5C 6C JK.", ["AH 2H 3H", "5C 6C JK"]),
        ("1. AH 2H 3H\n2.5C 6C JK", ["AH 2H 3H", "5C 6C JK"]),
        ("Group 1: AH 2H 3H\n\nGroup 2: 5C 6C JK", ["AH 2H 3H", "5C 6C JK"]),
        ("AH 2H || 3H", ["AH 2H", "", "3H"]),
        ("AH 2H 3H |", ["AH 2H 3H"]),
        ("AH 2H 3H\r\n5C 6C JK\r\n\r\n9S", ["AH 2H 3H", "5C 6C JK", "9S"]),
        ("AH2H3H 5C6CJK", ["AH 2H 3H", "5C 6C JK"]),
        ('["AH 2H", "3H"]', ["AH 2H", "3H"]),
        ("[ace of hearts, TEN of Clubs] 10OFspades joker", ["AH 10C", "10S JK"]),
        ('[[{"rank": "ten", "suit": "H", "uid": 1}], ["JK"]]', ["10H", "JK"]),
    ],
)
def test_other_plain_groupings_are_read(text, groups):
    assert read(text) == [group.split() for group in groups]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("AH,2H,3H 5C,6C,JK 9S,9H,9D", "ambiguous_text"),
        ("AH, 2H, 3H, 5C 6C, JK", "ambiguous_text"),
        ("AH,2H,3H, 5C,6C,JK, 9S,9H,9D", "ambiguous_text"),
        ("AH 2H 3H   5C 6C JK   9S 9H 9D", "ambiguous_text"),
        ("AH, 2H, 3H, 5C,\n6C, JK", "ambiguous_text"),
        ("AH 2H, 3H | 5C 6C JK", "ambiguous_text"),
        ("AH\n2H\n3H\n\n5C\n6C\nJK", "ambiguous_text"),
        ("AH;2H;3H|5C;6C;JK", "ambiguous_text"),
        ("AH, 2H, 3H, \t\n5C, 6C, JK", "ambiguous_text"),
        ("AH 2H 3H  5C 6C JK  9S", "ambiguous_text"),
        ("[" * 3000 + "X", "unknown_card"),
        ("AH 2X 3Y 4Z", "unknown_card"),
        ('["AH", "2X", "3Y"]', "unknown_card"),
        ("AH 2 3H", "unknown_card"),
        ("1. AH 2H 3H\n3. 5C 6C JK", "unknown_card"),
        ("AH 2H 3H...", "unknown_card"),
        ("1 2 3", "unknown_card"),
        ("AH " * 201, "too_long"),
        ("[" * 5000, "too_long"),
        (["AH"], "wrong_type"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_text_with_two_readings_or_none_gets_one_message(text, code):
    with pytest.raises(Refusal) as refusal:
        parse_hand(text)
    assert [fault.code for fault in refusal.value.faults] == [code]


PIECES = [*DECK[:9], "JK", "10", "of", "♥", "x", *" ,|;/-[](){}\"'\n\t", "\ufe0f", "\ud800", "null"]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_refused_or_read_with_no_card_lost(text):
    try:
        hand = parse_hand(text)
    except Refusal as refusal:
        faults = refusal.faults
    else:
        faults = [None]
        cards = hand.cards if hand.groups is None else sum(hand.groups, ())
        words = re.findall(r"[^\s,|;/\-\[\](){}\"']+", text)
        if set(words) <= {*DECK, "JK"}:
            assert cards == parse_cards(words)
    assert len(faults) == 1


@pytest.mark.parametrize("text", ["AH 2H | 3H", "ah 2h | 3h", '[["AH", "2H"], ["3H"]]'])
def test_text_that_may_not_group_is_cards_however_it_is_spelt(text):
    assert parse_hand(text, may_group=False) == parse_hand("AH 2H 3H")


@pytest.mark.parametrize(
    ("array", "typed"),
    [
        ('{"AH 2H 3H","9S 9H 9D 9C",KS,KH,KD}', "AH 2H 3H | 9S 9H 9D 9C | KS | KH | KD"),
        ('{"AH,2H,3H",KS,KH,KD}', "AH 2H 3H | KS | KH | KD"),
        ("{{AH,2H,3H,NULL},{KS,KH,KD,KC}}", "AH 2H 3H | KS KH KD KC"),
        ('[["AH","2H","3H",null],["KS","KH","KD","KC"]]', "AH 2H 3H | KS KH KD KC"),
        ("{AH,2H,3H,NULL}", "AH 2H 3H"),
        ("{AH,2H,3H},{KS,KH,KD}", "AH 2H 3H | KS KH KD"),
    ],
)
def test_a_databases_array_keeps_its_lone_cards_apart_and_loses_its_padding(array, typed):
    assert parse_hand(array) == parse_hand(typed)


@pytest.mark.parametrize(
    "text",
    [
        "AH | 2H | 3H |",
        "AH|2H | 3H",
        "AH 2H 3H  5C 6C JK",
        "AH 2H 3H  5C 6C JK  9S  9H",
        "AH;2H ;3H  ;  4H ;5H;6H;7H ;8H;9H;10H",
        "AH\r\n2H\n3H",
        "AH " * 200,
        "AH" + " " * 3996 + "2H",
    ],
    ids=lambda text: text[:30],
)
def test_stray_marks_and_spaces_make_no_groups(text):
    assert read(text) == re.findall(r"\w+", text)


@pytest.mark.parametrize(
    ("text", "word"), [("AH 2X 3Y", "2X"), ("AH - 2X", "2X"), ("AH2X", "AH2X")]
)
def test_the_first_word_that_is_no_card_is_named(text, word):
    with pytest.raises(Refusal, match=f"^'{word}' is not a card"):
        parse_hand(text)


@pytest.mark.parametrize(
    "text",
    [
        "1. AH, 2H, 3H,\n2. 5C, 6C, JK,\n3. 9S, 9H, 9D,",
        "1 - ah 2h 3h\n2 - 5c 6c jk\n3 - 9s 9h 9d",
        "• AH 2H 3H\n• 5C 6C JK\n• 9S 9H 9D",
        "- AH 2H 3H\n- 5C 6C JK\n- 9S 9H 9D",
        "* AH 2H 3H\n* 5C 6C JK\n* 9S 9H 9D",
        "1) AH 2H 3H 2) 5C 6C JK 3) 9S 9H 9D",
        "Group 1: AH 2H 3H, Group 2: 5C 6C JK\nGroup 3: 9S 9H 9D",
        "AH, 2H and 3H\n5C, 6C, and JK\n9S 9H & 9D",
        "AH 2H 3H | 5C 6C ★ | 9S 9H 9D",
        "A♥ 2♥ 3♥ | 5♣ 6♣ JK★ | 9♠ 9♥★ 9♦",
    ],
)
def test_a_hand_is_read_as_a_complaint_writes_it(text):
    assert list(map(spell, parse_hand(text).groups)) == [
        ["AH", "2H", "3H"],
        ["5C", "6C", "JK"],
        ["9S", "9H", "9D"],
    ]


@pytest.mark.parametrize(
    "text", ["1. AH 2H 3H\n3. 5C 6C JK", "AH and 2H 3H 4H", "2) AH 2H 3H", "* 5C 6C | AH 2H 3H"]
)
def test_marks_that_may_mean_a_lost_card_or_group_are_refused(text):
    with pytest.raises(Refusal):
        parse_hand(text)


@pytest.mark.parametrize(
    "text",
    [
        "AH 2H 3H | 5C 6C (JK) | 9S 9H 9D",
        "AH 2H 3H | 5C (8D) 7C | 9S 9H 9D",
        "AH 2H 3H\n(JK) 6C 7C",
        "4D-7D | KC",
        "AD-3D | 7C 7H 7S",
        "AH 2H 3H | 4D - 7D | KC",
        "4D \u2013 7D, 9S 9H 9D",
        "AH 2H 3H | 4D 5D 6D\n7D 8D 9D | KS KH KD KC",
        "4D 5D 6D | 7C 7H\n7D | 2C 3S 4H QH",
    ],
)
def test_a_marked_joker_a_range_and_a_wrapped_line_have_two_readings(text):
    with pytest.raises(Refusal, match="two ways"):
        parse_hand(text)


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("(AH 2H 3H) (9S) (KC)", [3, 1, 1]),
        ("AH-2H-3H 4D-7D", [3, 2]),
        ("2H 3H 4H - 7H 8H 9H", [3, 3]),
        ("4D 5D 6D\n7D 8D 9D", [3, 3]),
        ("AH 2H 3H | 7C 7H 7D\n2C 3S 4H | QH", [3, 3, 3, 1]),
        ("AH 2H 3H | 7C 7H 7D |\nQH", [3, 3, 1]),
    ],
)
def test_the_same_marks_are_read_where_they_are_plain(text, sizes):
    assert list(map(len, parse_hand(text).groups)) == sizes
