"""The library's `judge`, against the cases that the route is held to."""

import json

import pytest

from solver import (
    VARIANTS,
    Refusal,
    judge,
    judge_basic,
    judge_cards,
    judge_groups,
    parse_card,
    parse_cards,
    parse_cut,
    parse_groups,
    set_table,
)
from tests.support.contract import ROOT

READERS = {
    "cards": parse_cards,
    "groups": parse_groups,
    "table_melds": parse_groups,
    "taken_from_waste": parse_card,
    "open_card": parse_card,
    "may_discard": bool,
}
KNOCK = parse_cards("AS 2S 3S 7C 8C 9C KC KD KH 5D")


@pytest.mark.parametrize("name", ["hands", "gin_hands", "twenty_one_hands"])
def test_it_judges_a_hand_of_any_game(name):
    for line in (ROOT / "tests" / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines():
        request, expected = map(json.loads(line).get, ("request", "expect"))
        rules = VARIANTS[request["variant"]].changed(request.get("rules", {}))
        cuts = (request.get(cut) for cut in ("wild_joker", "second_wild_joker"))
        table = set_table(rules, *(cut and parse_cut(cut) for cut in cuts))
        hand = {key: read(request[key]) for key, read in READERS.items() if key in request}
        verdict = judge(table, **hand)
        assert verdict.best.score == expected["best"]["score"]
        assert verdict.valid == expected.get("valid", verdict.valid)


def test_the_upcard_sets_the_limit_in_oklahoma_and_plain_lists_are_taken():
    table, groups = (
        set_table(VARIANTS["oklahoma_gin"], None),
        [list(KNOCK[n : n + 3]) for n in (0, 3, 6, 9)],
    )
    may_knock = [judge(table, groups=groups, open_card=parse_card(c)).valid for c in ("4H", "5H")]
    assert may_knock == [False, True]


@pytest.mark.parametrize(
    ("variant", "hand", "code", "place"),
    [
        ("gin", {}, "required", "cards"),
        ("gin", {"cards": KNOCK, "groups": [KNOCK]}, "contradictory_fields", "cards"),
        ("oklahoma_gin", {"cards": KNOCK}, "required", "open_card"),
        ("basic", {"cards": KNOCK}, "required", "may_discard"),
        ("ten_card", {"cards": KNOCK, "open_card": KNOCK[0]}, "not_in_this_game", "open_card"),
        ("ten_card", {"cards": KNOCK, "table_melds": []}, "not_in_this_game", "table_melds"),
    ],
)
def test_it_refuses_what_a_request_would(variant, hand, code, place):
    with pytest.raises(Refusal) as refused:
        judge(set_table(VARIANTS[variant], None), **hand)
    assert (refused.value.faults[0].code, refused.value.faults[0].path) == (code, (place,))


@pytest.mark.parametrize(
    "ask",
    [
        lambda table: judge_cards(KNOCK, table),
        lambda table: judge_groups([KNOCK], table),
        lambda table: judge_basic(KNOCK, table, may_discard=False),
    ],
)
def test_a_function_for_another_game_points_to_it(ask):
    with pytest.raises(Refusal, match="`judge` takes a hand of any game"):
        ask(set_table(VARIANTS["gin"], None))
