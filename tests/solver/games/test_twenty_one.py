from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import service
from tests.support.client import AUDIT, DEAL, VALIDATE
from tests.support.hands import DECK
from tests.support.reports import said_in

CUT = {"variant": "twenty_one", "wild_joker": "8H"}
ODD = [
    "2S",
    "2H",
    "2D",
    "2C",
    "5S",
    "5H",
    "5D",
    "5C",
    "KS",
    "KH",
    "KD",
    "KC",
    "JS",
    "JH",
    "JD",
    "JC",
    "3S",
    "3D",
    "6C",
    "10S",
    "10D",
]  # No pure run.
RUNS = "AS 2S 3S | 4D 5D 6D | 9C 10C JC | AH 2H 3H | 3C 4C 5C | JD QD KD | QS KS AS"


def hand(groups, **more):
    """The groups, and loose cards to make up 21."""
    loose = ODD[: 21 - len(groups.replace("|", " ").split())]
    return CUT | {"groups": " | ".join([groups, *loose])} | more


def pairs(number):
    return " | ".join(
        f"{card} {card}" for card in ["AS", "4H", "4D", "7C", "9S", "QH", "QC", "JK"][:number]
    )


@pytest.mark.parametrize(
    ("cut", "beside"),
    [
        ("8H", "7H 8H 9H"),
        ("AS", "KS AS 2S"),
        ("KS", "QS KS AS"),
        ("JK", "KS AS 2S"),
        ("2D", "AD 2D 3D"),
    ],
)
def test_the_cards_beside_the_cut_are_jokers_and_it_wraps(api, cut, beside):
    answer = api.answer(VALIDATE, CUT | {"wild_joker": cut, "cards": ODD})
    assert answer["value_cards"] == beside.split()
    assert len(answer["jokers"]) == 7
    assert set(beside.split()) < set(answer["jokers"])


@pytest.mark.parametrize(
    ("groups", "rules", "way"),
    [
        ("4H 4H 4H | 8S 8S 8S | JK JK JK", {}, "tunnelas"),
        ("4H 4H 4H | 8S 8S 8S | JK JK JK", {"tunnela_is_pure": False}, "tunnelas"),
        ("4H 4H 4H | 8S 8S 8S | JK JK JK", {"joker_tunnela": False}, None),
        ("4H 4H 4H | 8S 8S 8S | QC QC QC", {"wild_as_natural": False}, None),
        ("4H 4H 4H | 9S 9S JK | QC QC QC", {}, None),
        (pairs(8), {}, "dublees"),
        (pairs(7), {}, None),
        ("JK JK 8S 8D 8C 7H 9H 9H", {}, "jokers"),
        ("JK JK 8S 8D 8C 7H 9H", {}, None),
        ("7H 8H 9H | 9H 8H 7H", {"show_marriages": 2}, "marriages"),
        ("7H 8H 9H | 9H 8H 7H", {}, None),
    ],
)
def test_a_special_show_wins_whatever_the_other_cards_and_says_which_way(api, groups, rules, way):
    grouped = hand(groups, rules=rules)
    ungrouped = CUT | {"rules": rules, "cards": grouped["groups"].replace("|", " ") + " 6S"}
    for answer in (api.answer(VALIDATE, grouped), api.answer(VALIDATE, ungrouped)):
        assert (answer["valid"], answer.get("special_show")) == (bool(way), way)
        assert not way or answer["score"] == sum(answer["best"]["deadwood_points"]) == 0


def test_a_special_show_of_22_cards_discards_the_dearest_card_left_over(api):
    cards = "4H 4H 4H 8S 8S 8S QC QC QC 2S 2H 2D 2C 5S 5H 5D 5C 3S 3D 6C 6D KD"
    answer = api.answer(VALIDATE, CUT | {"cards": cards})
    assert (answer["special_show"], answer["best"]["discard"]) == ("tunnelas", "KD")


@pytest.mark.parametrize(
    ("groups", "rules", "said"),
    [
        (pairs(7), {}, "8 dublees. These cards have 7, and lack 1 card."),
        ("4H 4H 4H | QC QC QC | 9S", {}, "3 tunnelas. These cards have 2, and lack 2 cards."),
        (
            "JK JK JK JK JK | QC QC QC",
            {"printed_jokers_per_deck": 2},
            "3 tunnelas. These cards have 2, and lack 1 card.",
        ),
        ("JK JK 8S 8D | 8C 7H 9H 9H", {}, "8 jokers. These cards have them, but not as groups"),
        (
            "7H 8H 9H | 9H 8H",
            {"show_marriages": 2},
            "2 marriages. These cards have 1, and lack 1 card.",
        ),
    ],
)
def test_a_hand_that_fails_names_the_special_show_that_it_is_nearest(api, groups, rules, said):
    assert said in api.answer(VALIDATE, hand(groups, rules=rules))["reasons"][-1]["detail"]


def test_a_show_with_no_pure_sequence_is_told_how_many_it_needs(api):
    [first, *_] = api.answer(VALIDATE, hand(pairs(5)))["reasons"]
    assert first["code"] == "no_pure_sequence"
    assert first["detail"] == "No group is a pure sequence, and a show needs 3."


def test_six_dublees_escape_and_pay_the_least(api):
    assert api.answer(VALIDATE, hand(pairs(5)))["score"] == 120
    audit = api.answer(
        AUDIT, {"hand": hand(pairs(6)), "role": "loser", "ruling": {"points": 2, "valid": False}}
    )
    assert (audit["finding"], audit["result"]["declared"]["basis"]) == ("upheld", "escape")
    assert [group["kind"] for group in audit["result"]["best"]["groups"]] == ["dublee"] * 6


@pytest.mark.parametrize(
    ("cards", "value"),
    [
        ("9H 9H", 30),
        ("9H 7H", 20),
        ("9H 9H 7H", 40),
        ("8H 8H 7H 7H", 60),
        ("7H | 8H | 9H", 100),
        ("7H 8H 9H 9H", 110),
        ("7H 8H 9H " * 2, 300),
        ("7H 8H 9H " * 3, 500),
        ("8S JK", 0),
    ],
)
def test_value_cards_come_to_the_published_totals(api, cards, value):
    assert api.answer(VALIDATE, hand(cards))["value"] == value


RICH = {"id": "b", "outcome": "in_play", "groups": hand("7H 8H 9H " * 3)["groups"]}
A_DEAL = CUT | {
    "players": [
        {"id": "a", "outcome": "show", "groups": RUNS},
        RICH,
        {"id": "c", "outcome": "first_drop"},
    ]
}


def test_a_winner_can_lose_up_to_the_cap_and_an_audit_tests_the_net(api):
    audit = api.answer(AUDIT, {"deal": A_DEAL, "ruling": {"net": {"a": -468, "c": -30}}})
    assert [(line["points"], line["net"]) for line in audit["result"]["players"]] == [
        (0, -200),
        (2, 230),
        (30, -30),
    ]
    assert [tuple(each.values()) for each in audit["result"]["transfers"][2:]] == [
        ("a", "b", 500, "value_cards"),
        ("b", "a", 268, "max_total_loss"),
    ]
    assert audit["differences"] == [{"field": "net", "player": "a", "ruled": -468, "correct": -200}]
    assert audit["would_hold_under"] == [{"setting": "max_total_loss", "value": None}]
    assert "so 268 points come back from player b" in str(audit["explanation"])


@given(
    st.integers(0, 10**9),
    st.sampled_from([1, 50, 200, 240]),
    st.decimals(0, 100, places=3),
    st.decimals(0, 100, places=1),
)
def test_nets_and_money_add_up_to_zero_and_no_loss_passes_the_cap(seed, cap, value, rake):
    rng, seats = Random(seed), [{"id": "a", "outcome": "show", "groups": RUNS}]
    shoe = [card for card in DECK * 3 if card not in "7H 8H 9H"]
    for card in RUNS.replace("|", "").split():
        shoe.remove(card)
    rng.shuffle(shoe)
    valuable = rng.sample(["7H", "8H", "9H"] * 3, 9)
    for who in "bcdef"[: rng.randint(1, 5)]:
        cards = [valuable.pop() for _ in range(rng.randint(0, len(valuable)))]
        cards += [shoe.pop() for _ in range(21 - len(cards))]
        seats.append(
            {"id": who, "outcome": rng.choice(["in_play"] * 3 + ["middle_drop"]), "cards": cards}
        )
    money = {"point_value": value, "rake_percent": rake, "rules": {"max_total_loss": cap}}
    answer = service.call("settle_deal", CUT | money | {"players": seats})
    lines = answer["players"]
    assert sum(line["net"] for line in lines) == 0
    assert min(line["net"] for line in lines) >= -cap
    assert sum(Fraction(line["amount"]) for line in lines) == -Fraction(answer["rake"])
    for seat, line in zip(seats, lines, strict=True):
        assert Fraction(line["amount"]) * line["net"] >= 0
        assert seat["outcome"] != "middle_drop" or (line["value"], line["net"]) == (
            0,
            -min(70, cap),
        )
        assert line["net"] == sum(
            each["points"] * ((each["payee"] == line["id"]) - (each["payer"] == line["id"]))
            for each in answer["transfers"]
        )


@pytest.mark.parametrize(
    ("change", "pointer", "code", "said"),
    [
        ({"wild_joker": "8"}, "#/wild_joker", "bare_rank", "not its rank alone"),
        ({"cards": [*ODD[:18], "2S", "2S", "2S"]}, "#/cards/20", "too_many_copies", "2S too many"),
        ({"cards": ODD[:20]}, "#/cards", "wrong_card_count", "20 cards. A hand has 21, or 22"),
        ({"cards": [*ODD, "AS", "AH"]}, "#/cards", "wrong_card_count", "23 cards"),
        (
            {"rules": {"format": "pool", "pool_limit": 201}},
            "#/rules/format",
            "contradictory_settings",
            "value cards",
        ),
        (
            {"rules": {"wild_ranks": 2}},
            "#/rules/wild_ranks",
            "contradictory_settings",
            "neighbour_jokers",
        ),
        (
            {"rules": {"neighbour_jokers": False}},
            "#/rules/neighbour_jokers",
            "contradictory_settings",
            "marriage_value",
        ),
    ],
)
def test_bad_input_is_refused_with_its_cause(api, change, pointer, code, said):
    [error] = api.post(VALIDATE, CUT | {"cards": ODD} | change).json["errors"]
    assert (error["pointer"], error["code"], said in error["detail"]) == (pointer, code, True)


def test_a_group_of_more_than_thirteen_gets_a_true_reason(api):
    group = api.answer(VALIDATE, hand("AC 2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC JK"))["declared"][
        "groups"
    ][0]
    assert group["reason"] == {
        "code": "too_long",
        "detail": "No meld holds more than 13 cards, and this has 14.",
    }


def test_more_spare_jokers_than_one_sequence_holds_are_all_seated(api):
    jokers = "JK JK JK " + "8S 8D 8C 7H " * 3
    rules = {
        "show_jokers": None,
        "show_tunnelas": None,
        "min_sequences": 2,
        "min_pure_sequences": 1,
        "tunnela_is_pure": False,
    }
    assert api.answer(VALIDATE, CUT | {"rules": rules, "cards": jokers + "AS 2S 3S 4D 5D 6D"})[
        "valid"
    ]


def test_it_works_on_the_command_line_and_in_a_receipt(api, cli):
    ran = cli(
        "check",
        hand("JK JK 8S 8D 8C 7H 9H 9H")["groups"],
        "--variant",
        "twenty_one",
        "--wild",
        "8H",
    )
    assert ran.output.startswith(
        "Valid. It is a special show of jokers.\nIts value cards collect 40"
    )
    row = f"twenty_one,8H,{hand(pairs(6))['groups']},loser,120\n"
    usual = f"twenty_one,8H,{RUNS},loser,2\n"
    fitted = cli(
        "fit",
        "-",
        "--workers",
        1,
        input="variant,wild_joker,hand,role,points\n" + (row + usual) * 3,
    )
    assert 'base = "twenty_one"\ndublees_to_escape = 7\n' in fitted.stdout
    receipt = api.answer(f"{DEAL}?receipt=true", A_DEAL)["receipt"]
    assert api.answer("/v1/receipts/verify", {"receipt": receipt})["reproduced"]


def test_a_players_own_report_adds_up_the_net(api):
    said = {
        each: said_in(api.post(f"{DEAL}?report=true&player={each}", A_DEAL).text) for each in "ab"
    }
    assert (
        "+32 from the losers, -500 for the others' value cards and +268 for the cap on a loss: "
        "-200 in all" in said["a"].replace("\u2212", "-")
    )
    assert (
        "-2 to the winner, +500 for your own value cards and -268 for the cap on a loss: "
        "+230 in all" in said["b"].replace("\u2212", "-")
    )
