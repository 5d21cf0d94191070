"""Input that cannot be true of any deal. Judging it all the same would give a wrong sum."""

import pytest

from tests.support import disputes, gin
from tests.support.client import DEAL, GAME, REPLAY, SHOW, VALIDATE, without
from tests.support.matches import game

CLASH, FOREIGN = "contradictory_fields", "not_in_this_game"
SHOWS = {"id": "a", "outcome": "show", "groups": SHOW}
LOSES = {"id": "b", "outcome": "in_play", "groups": disputes.COSTS_18}
OUT, HOLDS = {"id": "a", "outcome": "went_out"}, {"id": "b", "outcome": "in_play", "cards": "KS 2H"}
LAY_OFF = {"lay_offs": [{"meld": 1, "cards": "10C"}]}
GROUPED = {"id": "b", "outcome": "in_play", "groups": "AH 2H 3H | 7D 8D 9D | JC KS 6H"}
ELEVEN = f"{gin.DEFENDS} QS"
MELDS = gin.KNOCKS_ON_5.removesuffix(" | 5D")


def indian(*seats, **more):
    return DEAL, {"wild_joker": "7H", "players": list(seats)} | more


def two_jokers(*seats, second="4C"):
    return indian(*seats, variant="two_joker", second_wild_joker=second)


def basic(*seats):
    return DEAL, {"variant": "basic", "players": list(seats)}


def hand(variant, **fields):
    return VALIDATE, {"variant": variant, **fields}


def knocked(*seats, **more):
    return DEAL, gin.deal(*seats, **more)


IMPOSSIBLE = [
    (basic(OUT | {"cards": "AS"}, HOLDS), "players/0/outcome", CLASH),
    (basic(OUT | {"groups": "AS 2S 3S |"}, HOLDS), "players/0/outcome", CLASH),
    (basic(OUT, without(HOLDS, "cards") | {"groups": "KS 2H |"}), "players/1/groups", FOREIGN),
    (basic(OUT, HOLDS | {"cards": ""}), "players/1/cards", "wrong_card_count"),
    (indian(SHOWS, LOSES | {"cards": "AS"}), "players/1/cards", CLASH),
    (indian(SHOWS, LOSES | LAY_OFF), "players/1/lay_offs", FOREIGN),
    (indian(SHOWS, LOSES, open_card="2S"), "open_card", FOREIGN),
    (two_jokers(SHOWS | {"second_joker_open": True}, LOSES, second=None), "players/0/second_joker_open", CLASH),
    (two_jokers(SHOWS | {"second_joker_open": False}, LOSES | {"outcome": "show", "second_joker_open": True}), "players/1/second_joker_open", CLASH),
    (hand("basic", cards="KS", may_discard=True, table_melds=MELDS, rules={"max_table_melds": 2}), "table_melds", "too_long"),
    (hand("gin", cards="KS QS"), "cards", "wrong_card_count"),
    (hand("gin", cards=f"{ELEVEN} 4D"), "cards", "wrong_card_count"),
    (hand("gin", cards=ELEVEN, table_melds=MELDS), "cards", "wrong_card_count"),
    (hand("gin", cards=gin.DEFENDS, taken_from_waste="6H"), "taken_from_waste", CLASH),
    (hand("gin", cards=ELEVEN, taken_from_waste="4D"), "taken_from_waste", "card_not_held"),
    (hand("gin", cards=gin.DEFENDS, table_melds=MELDS, **LAY_OFF), "lay_offs", CLASH),
    (hand("gin", groups=GROUPED["groups"], **LAY_OFF), "table_melds", "required"),
    (hand("gin", groups=gin.KNOCKS_ON_5.replace("5D", "AS")), "groups/3/0", "too_many_copies"),
    (hand("gin", groups=f"{gin.KNOCKS_ON_5} 2H", rules={"big_gin_bonus": 31}), "groups", "wrong_card_count"),
    (hand("gin", cards=gin.DEFENDS, rules={"spade_doubles": True}), "open_card", "required"),
    (hand("gin", cards=gin.DEFENDS, rules={"oklahoma": True}), "open_card", "required"),
    (knocked(second=gin.DEFENCE | LAY_OFF), "players/1/lay_offs", CLASH),
    (knocked(gin.KNOCK | {"outcome": "left_table"}, GROUPED | LAY_OFF), "players/1/lay_offs", CLASH),
    (knocked(second=gin.DEFENCE | {"outcome": "left_table"}), "players/1/outcome", CLASH),
    (knocked(second=gin.DEFENCE | {"cards": ELEVEN}), "players/1/cards", "wrong_card_count"),
    (knocked(gin.DEFENCE | {"cards": ELEVEN}, gin.KNOCK), "players/0/cards", "wrong_card_count"),
    (knocked({"id": "a", "outcome": "wall"}, gin.DEFENCE | {"outcome": "wall", "cards": ELEVEN}), "players/1/cards", "wrong_card_count"),
    (knocked({"id": "a", "outcome": "in_play"}, gin.DEFENCE | {"outcome": "left_table", "cards": ELEVEN}), "players/1/cards", "wrong_card_count"),
    (knocked(second=GROUPED | {"lay_offs": [{"meld": 4, "cards": "10C"}]}), "players/1/lay_offs/0", "invalid_lay_off"),
    (knocked(second=GROUPED | {"lay_offs": [{"meld": 1, "cards": "9C"}]}), "players/1/lay_offs/0/cards/0", "too_many_copies"),
    ((GAME, without(game("ab"), "entry_fee")), "entry_fee", "required"),
]  # fmt: skip


@pytest.mark.parametrize(("asked", "pointer", "code"), IMPOSSIBLE)
def test_it_is_refused_at_its_place(api, asked, pointer, code):
    assert api.refusal(*asked) == (f"#/{pointer}", code)


@pytest.mark.parametrize(
    ("rules", "most"),
    [
        ({"gin_bonus": 40}, 140),
        ({"undercut_bonus": 45}, 145),
        ({"big_gin_bonus": 50}, 150),
        ({"gin_bonus": 0, "undercut_bonus": 0}, 100),
        ({"ace_points": 11}, 135),
        ({"spade_doubles": True}, 250),
    ],
)
def test_a_scored_hand_of_gin_costs_at_most_every_card_and_the_largest_bonus(api, rules, most):
    assert api.answer(GAME, gin.match(most, rules=rules))["players"][0]["score"] == most
    too_many = gin.match(most + 1, rules=rules)
    assert api.refusal(GAME, too_many) == ("#/events/0/points/b", "impossible_points")


def test_a_hand_of_gin_that_nobody_won_costs_nothing(api):
    def drawn(points):
        return gin.match() | {"events": [{"type": "deal", "points": {"b": points}}]}

    assert api.answer(GAME, drawn(0))["status"] == "in_progress"
    assert api.refusal(GAME, drawn(1)) == ("#/events/0/points/b", "impossible_points")


@pytest.mark.parametrize(("ace", "most"), [(1, 130), (11, 143)])
def test_with_no_cap_a_scored_deal_costs_at_most_a_hand_of_the_dearest_cards(api, ace, most):
    rules = {"max_score": None, "no_pure_sequence": "card_total", "ace_points": ace}

    def costing(points):
        return game("ab", {"type": "deal", "winner": "a", "points": {"b": points}}, rules=rules)

    assert api.answer(GAME, costing(most))["status"] == "finished"
    assert api.refusal(GAME, costing(most + 1))[1] == "impossible_points"


def test_a_submission_has_no_lay_offs_outside_gin(api):
    record = disputes.record(*disputes.SHOW, disputes.SUBMIT | LAY_OFF)["replay"]
    assert api.answer(REPLAY, record)["violation"]["code"] == "not_in_this_game"


def test_a_draw_cannot_take_the_last_card_that_could_be_the_cut(api):
    hands = {"a": "7S 7H 7D 2S 3S 4S 5S", "b": "2H 3H 4H 5H 6H 8H 9H"}
    record = {"variant": "seven_card", "rules": {"decks": 1}, "wild_joker": "7", "hands": hands}
    record |= {"players": ["a", "b"], "open_card": "KS", "stock": "", "stock_size": 9}

    def drawing(card):
        return api.answer(REPLAY, record | {"moves": [disputes.DRAW | {"card": card}]})["violation"]

    assert (drawing("8C"), drawing("7C")["code"]) == (None, "too_many_copies")
