"""A deal or a game that is called off."""

import pytest

from solver import VARIANTS
from tests.support.client import AUDIT, DEAL, GAME, REPLAY, part_of, without
from tests.support.contract import examples
from tests.support.matches import game, leave, rejoin, won
from tests.support.player import play
from tests.support.records import HANDS

VOID, VOID_DEAL, SHARE = (
    {"type": "void"},
    {"type": "deal", "void": True},
    {"void_settlement": "share"},
)


def assert_nobody_pays(settlement, variant):
    nothing = None if VARIANTS[variant].why_no_point_value else "0.00"
    assert (settlement["winner"], settlement["rake"], settlement["transfers"]) == (
        None,
        nothing,
        [],
    )
    assert {
        (line["basis"], line["points"], line["net"], line.get("amount"))
        for line in settlement["players"]
    } == {("void", 0, 0, nothing)}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_deal_costs_nobody_anything_wherever_it_is_called_off(api, variant):
    for seed in range(4):
        deal = play(variant, seed, patience=12)
        cutless = without(deal.settle, "wild_joker", "second_wild_joker", "open_card")
        assert_nobody_pays(api.answer(DEAL, cutless | {"void": True}), variant)
        moves = deal.record["moves"]
        for at in range(0, len(moves), 3):
            before = api.http.post(REPLAY, json=deal.record | {"moves": moves[:at]}).json
            answer = api.answer(REPLAY, deal.record | {"moves": [*moves[:at], {"move": "void"}]})
            if before["settlement"]:
                assert answer["violation"]["code"] == "deal_over"
            else:
                assert_nobody_pays(answer["settlement"], variant)
                assert (answer["state"]["phase"], answer["state"]["legal_moves"]) == ("over", [])


def test_no_move_follows_a_void_and_no_void_follows_a_valid_show(api):
    record = examples(REPLAY)["show"]
    for moves in ([{"move": "void"}, record["moves"][0]], [*record["moves"], {"move": "void"}]):
        violation = api.answer(REPLAY, record | {"moves": moves})["violation"]
        assert (violation["move"], violation["code"]) == (len(moves) - 1, "deal_over")


@pytest.mark.parametrize("variant", ["points", "basic", "gin"])
def test_a_deal_that_everyone_left_is_refused_with_the_way_to_call_it_off(api, variant):
    deal = {"variant": variant, "players": [{"id": who, "outcome": "left_table"} for who in "ab"]}
    assert "`void`" in api.post(DEAL, deal).json["errors"][0]["detail"]
    assert api.answer(DEAL, deal | {"void": True})["winner"] is None


def test_the_seats_of_a_void_deal_must_still_be_possible(api):
    players = [{"id": "a", "outcome": "knock"}, {"id": "b", "outcome": "in_play"}]
    assert api.refusal(DEAL, {"void": True, "players": players})[0] == "#/players/0/outcome"


def test_a_drop_that_was_charged_in_a_void_deal_is_owed_back(api):
    deal = examples(DEAL)["points"] | {"void": True}
    answer = api.answer(AUDIT, {"deal": deal, "ruling": {"amounts": {"c": "-5.00"}}})
    assert answer["owed"] == [{"player": "c", "to": "player", "amount": "5.00"}]


@pytest.mark.parametrize(
    "void",
    [VOID_DEAL, VOID_DEAL | {"players": [{"id": who, "outcome": "left_table"} for who in "ab"]}],
)
def test_a_void_deal_is_not_one_of_the_deals_that_count(api, void):
    events = [won("a", b=30), void, won("b", a=15), void]
    body = game("ab", *events, variant="deals", rules={"last_deal_doubled": True})
    answer = api.answer(GAME, body)
    assert (answer["status"], [each["chips"] for each in answer["players"]]) == (
        "tie_breaker",
        [160, 160],
    )
    assert [row.get("void", False) for row in answer["scoreboard"]] == [False, True, False, True]
    assert api.refusal(GAME, game("ab", void | {"points": {"b": 2}}))[0] == "#/events/0/points"


def test_a_void_game_gives_back_every_fee_even_to_those_who_left(api):
    events = [{"type": "leave", "player": "b"}, {"type": "void"}]
    body = game("abc", won("a", a=0, b=5, c=5), *events, variant="deals", rake_percent="10")
    expected = {"status": "void", "rake": "0.00", "payouts": dict.fromkeys("abc", "25.00")}
    assert part_of(api.answer(GAME, body), expected) == expected
    audit = api.answer(AUDIT, {"game": body, "ruling": {"payouts": {"a": 25, "c": 25}}})
    assert [(each["player"], each["owed"]["amount"]) for each in audit["differences"]] == [
        ("b", "25.00")
    ]


@pytest.mark.parametrize(
    ("body", "rake", "payouts"),
    [
        # Of five fees three come back. The other two, less rake, are shared.
        (
            game("abcd", won("b", a=30, c=80, d=80), won("b", a=2, c=40, d=40), rejoin("c"), VOID),
            "3.75",
            {"a": "40.42", "b": "40.42", "c": "40.41"},
        ),
        (
            game("abcd", won("c", a=30, b=20, d=2), leave("d"), VOID, entry_fee="0.04"),
            "0.00",
            {"a": "0.05", "b": "0.05", "c": "0.06"},
        ),
        (game("abc", leave("a"), VOID, variant="deals"), "1.87", {"b": "36.57", "c": "36.56"}),
        (game("ab", won("a", b=9), VOID, variant="gin"), "0.00", {"a": "25.00", "b": "25.00"}),
    ],
)
def test_under_share_those_still_in_divide_the_other_fees(api, body, rake, payouts):
    body = body | {"rake_percent": "7.5"}
    answer = api.answer(GAME, body | {"rules": SHARE})
    assert (answer["status"], answer["rake"], answer["payouts"]) == ("void", rake, payouts)


def test_an_audit_finds_the_other_way_of_calling_off(api):
    body = game("abc", leave("c"), VOID)
    ruling = {"payouts": {"a": "37.50", "b": "37.50"}}
    answer = api.answer(AUDIT, {"game": body, "ruling": ruling})
    assert answer["would_hold_under"] == [{"setting": "void_settlement", "value": "share"}]
    answer = api.answer(AUDIT, {"game": body | {"rules": SHARE}, "ruling": ruling})
    assert answer["finding"] == "upheld"
    assert "share the other fees" in answer["explanation"][1]


def test_a_game_of_deals_that_is_called_off_in_a_tie_stays_called_off(api):
    played = game("ab", won("a", b=20), won("b", a=20), {"type": "void"}, variant="deals")
    assert api.answer(GAME, played)["status"] == "void"


def test_a_void_deal_of_a_game_needs_no_wild_joker_for_its_cards(api):
    seats = [{"id": name, "outcome": "in_play", "cards": HANDS[name]} for name in "ab"]
    played = game("ab", {"type": "deal", "void": True, "players": seats})
    assert api.answer(GAME, played)["status"] == "in_progress"
