"""One player's part of an audit: the finding on that player, and how the money comes about."""

import pytest

from solver.audit.audit import follows_from_others, points_short
from solver.audit.other_rules import relevant_rules
from solver.audit.statement import statement_for
from tests.oracles.seeds import seeds_for
from tests.solver.audit.asking import audited
from tests.support import disputes
from tests.support.client import GAME, without
from tests.support.disputes import DEAL, ruled
from tests.support.matches import game, won
from tests.support.reports import html_of, said_in

A, B, C = DEAL["players"]
LOOSE_B = without(B, "groups") | {"cards": B["groups"].replace("|", "")}  # 15 at its best.
BY_CARDS = {"type": "deal", "wild_joker": "7H", "players": [A, B, C]}
TO_THE_END = won("a", b=80, c=80), won("a", b=80, c=80)


def statement(body, player):
    dispute, audit, rules = audited(body | {"player": player})
    return statement_for(dispute, audit, rules)


def deal(ruling, **fields):
    return {"deal": DEAL | fields, "ruling": ruling}


def value_cards(worth):
    """b's 8H is worth this much from a."""
    return {"neighbour_jokers": True, "card_value": worth}


@pytest.mark.parametrize(
    ("body", "player", "finding", "is_square"),
    [
        (deal({"points": {"b": 19}}, point_value=None), "b", "overturned", False),
        (deal({"points": {"b": 19}}), "a", "overturned", False),
        (deal({"points": {"b": 19}}), "c", "undecidable", False),
        (deal({"points": {"b": 19, "c": 10}}), "c", "upheld", True),
        (deal({"points": {"c": 1}}, rules={"first_drop": 1}), "c", "upheld", True),
        (deal({"net": {"c": -1}}, rules={"first_drop": 1}), "c", "upheld", True),
        (deal({"net": {"c": 0}}, rules={"first_drop": 0}), "c", "upheld", False),
        (deal({"net": {"a": 28}}), "a", "upheld", False),
        (deal({"points": {"b": 18}}, rules=value_cards(10)), "b", "upheld", False),
        ({"game": game("abc", ruled(won("a", b=80, c=80), c=80), won("a", b=5)), "ruling": {}}, "c", "undecidable", False),
    ],
)  # fmt: skip
def test_the_finding_on_one_player(body, player, finding, is_square):
    found = statement(body, player)
    assert (found.player, found.finding, found.is_square) == (player, finding, is_square)


def test_a_hand_of_which_everything_is_stated_rightly_is_upheld():
    body = disputes.losing(disputes.GROUPED, {}, {"ruling": {"valid": False, "points": 18}}, None)
    assert statement(body, "b").finding == "upheld"


def test_a_right_charge_is_not_called_final_in_a_game_with_an_illegal_event():
    played = game("abc", ruled(won("a", b=80, c=80), b=80), won("a", b=80, c=2), won("a", b=2))
    assert statement({"game": played}, "b").finding == "undecidable"


def test_the_terms_of_a_net_add_up_to_it():
    found = statement(deal({"winner": "a"}, rules=value_cards(10)), "a")
    terms = "+28 from the losers and \N{MINUS SIGN}10 for the others' value cards"
    assert f"The points are {terms}: +18 in all." in map(str, found.account)


@pytest.mark.parametrize(("rules", "is_priced"), [({}, True), (value_cards(10), False)])
def test_a_lone_hands_charge_is_priced_only_if_it_is_the_whole_loss(rules, is_priced):
    found = statement(disputes.losing(disputes.GROUPED, rules, {}, 18), "b")
    assert any("a point come to" in str(line) for line in found.account) == is_priced


def test_each_player_is_shown_their_own_hand_and_the_losers_the_show():
    found = {who: statement(deal({"winner": "a"}), who) for who in "abc"}
    assert {who: [hand.score for hand in each.hands.values()] for who, each in found.items()} == {
        "a": [0],
        "b": [18],
        "c": [],
    }
    assert [each.winning_show and each.winning_show.player for each in found.values()] == [
        None,
        "a",
        "a",
    ]


def test_a_wrong_show_in_a_record_with_no_end_is_told_only_to_its_player():
    body = disputes.record(*disputes.WRONG_SHOW, disputes.DRAW) | {"ruling": {"winner": "b"}}
    of_a, of_b = (said_in(html_of(body | {"player": who})) for who in "ab")
    for words in ("You made a wrong show", "No group is a pure sequence", "As grouped"):
        assert (words in of_a, words in of_b) == (True, False)
    assert all("A move in turn 2 is against the rules" in each for each in (of_a, of_b))
    (shown,) = audited(body)[1].case.hands
    assert (shown.player, shown.declared_it) == ("a", True)


def test_a_players_own_illegal_move_is_said_to_you():
    body = disputes.record(disputes.DRAW, disputes.DRAW) | {"ruling": {"winner": "b"}}
    of_a, of_b, for_staff = (said_in(html_of(body | {"player": who})) for who in ("a", "b", None))
    assert "You have already drawn this turn." in of_a
    assert "already drawn" not in of_b
    assert "'a' has already drawn this turn." in for_staff


def test_an_illegal_move_that_is_no_players_is_explained_only_to_the_staff():
    body = disputes.record({"move": "reshuffle", "stock": "2D"}) | {"ruling": {"winner": "b"}}
    pages = [html_of(body | {"player": who}) for who in (None, "a", "b")]
    assert ["The stock is not empty yet" in said_in(each) for each in pages] == [True, False, False]


def test_missing_groups_matter_to_their_player_and_to_whoever_collects():
    ruling = {"points": {"a": 0, "b": 18, "c": 30}, "net": {"a": 48}}
    found = {who: statement(deal(ruling, players=[A, LOOSE_B, C]), who) for who in "abc"}
    untested = "cannot be fully tested, because it is not said how the cards were grouped"
    assert [untested in str(each.wrongs) for each in found.values()] == [True, True, False]
    assert [each.finding for each in found.values()] == ["overturned", "undecidable", "overturned"]


def test_a_players_report_gives_the_range_of_their_own_charge_and_not_of_anothers():
    body = deal({"net": {"a": 28, "b": -18}}, players=[A, LOOSE_B, C])
    of_a, of_b = (said_in(html_of(body | {"player": who})) for who in "ab")
    assert all("it is not said how the cards were grouped" in each for each in (of_a, of_b))
    assert ("from 15 to 80" in of_a, "from 15 to 80" in of_b) == (False, True)
    assert "Nothing is owed" not in of_a + of_b


@pytest.mark.parametrize(
    ("body", "short", "is_from_others"),
    [
        (deal({"points": {"b": 20}}), {"a": -2, "b": 2, "c": None}, "ac"),
        (deal({"net": {"b": -20, "c": -5}}), {"a": 3, "b": 2, "c": -5}, "a"),
        (deal({"net": {"a": 30, "b": -20}}), {"a": -2, "b": 2, "c": None}, "c"),
        (deal({"points": {"b": 20}}, rules=value_cards(10)), {"a": None, "b": 2, "c": None}, "ac"),
        (deal({"winner": "b"}), dict.fromkeys("abc"), "c"),
        (deal({"amounts": {"b": "-20"}}), {"a": 0, "b": None, "c": None}, ""),
        ({"game": game("abc", ruled(BY_CARDS, b=20))}, dict.fromkeys("abc"), "ac"),
    ],
)
def test_how_many_points_a_ruling_leaves_each_player_short(body, short, is_from_others):
    audit = audited(body)[1]
    assert {who: points_short(who, audit) for who in "abc"} == short
    assert "".join(who for who in "abc" if follows_from_others(who, audit)) == is_from_others


RAKED = {"rake_percent": "10"}
WORKINGS = {
    "losers at two point values": (
        deal({"winner": "a"}, players=[A, B, C | {"point_value": "0.5"}], **RAKED),
        "Player b loses 18 points at 1.00 a point, which comes to 18.00. Player c loses 10 points at 0.5 a point, which comes to 5.00. "
        "The losses come to 23.00. A rake of 10% takes 2.30, and leaves 20.70. Player a gains 28 points, and so gets all of that: 20.70.",
    ),
    "two gainers, one of a single point": (
        deal({"winner": "a"}, rules=value_cards(19), **RAKED),
        "Player c loses 10 points at 1.00 a point, which comes to 10.00. At 1.00 a point, the losses come to 10.00. "
        "A rake of 10% takes 1.00, and leaves 9.00. Player a gains 9 points of the 10 that were gained, and so gets that share: 8.10. Player b gains 1 point of the 10 that were gained, and so gets that share: 0.90.",
    ),
    "one who comes out even, and a loss of one point that is worth nothing": (
        deal({"winner": "a"}, rules=value_cards(18) | {"first_drop": 1}, point_value="0.001"),
        "Player c loses 1 point at 0.001 a point, which comes to 0.00. At 0.001 a point, the losses come to 0.00. "
        "Player a gains 1 point, and so gets all of that: 0.00.",
    ),
    "for a loser": (
        deal({"winner": "a"}, rules=value_cards(10)) | {"player": "b"},
        "In all, you lose 8 points. The points are \u221218 to the winner and +10 for your own value cards: \u22128 in all. "
        "8 points at 1.00 a point come to 8.00. The hand",
    ),
    "for a plain loser": (
        deal({"winner": "a"}) | {"player": "c"},
        "a first drop, 10 points. 10 points at 1.00 a point come to 10.00. The hand",
    ),
    "for one who comes out even": (
        deal({"winner": "a"}, rules=value_cards(18)) | {"player": "b"},
        "value cards: 0 in all. The hand",
    ),
    "for one who gains one point": (
        deal({"winner": "a"}, rules=value_cards(19)) | {"player": "b"},
        "+1 in all. At 1.00 a point, the losses come to 10.00. You gain 1 point of the 10 that were gained, and so get that share: 1.00.",
    ),
    "a game's loser": (
        {"game": game("abc", BY_CARDS, *TO_THE_END), "ruling": {"payouts": {"b": "75"}}, "player": "b"},
        "The prize is 75.00. By the rules, you stand on 178 points. You are due 0.00.",
    ),
    "a game's winner": (
        {"game": game("abc", *TO_THE_END), "ruling": {"payouts": {"b": "75"}}, "player": "a"},
        "The prize is 75.00. You end on 0 points, and are due 75.00.",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", WORKINGS)
def test_how_points_become_money(name):
    body, working = WORKINGS[name]
    assert working in said_in(html_of(body))


def test_a_player_reads_of_a_misruled_deal_only_if_it_was_ruled_wrongly_for_them():
    played = game("abc", BY_CARDS, ruled(BY_CARDS, b=20))
    said = {who: said_in(html_of({"game": played, "player": who})) for who in "bc"}
    assert (said["b"].count("pay 18 points"), said["c"].count("a first drop, 20 points")) == (1, 2)
    assert ("for another player" in said["b"], "for another player" in said["c"]) == (False, True)
    assert "18" not in said["c"].split("How it adds up")[1].partition("Rule set")[0]


def test_a_report_of_a_settlement_tests_no_ruling():
    said = said_in(html_of(game("abc", ruled(BY_CARDS, b=80), won("a", b=30, c=2)), GAME))
    assert ("Player b pays 18 points" in said, "wrongly" in said) == (True, False)


@pytest.mark.parametrize(
    ("rules", "player", "deciding"),
    [
        ({}, "c", ["first_drop"]),
        ({}, "b", ["auto_arrange"]),
        ({}, None, ["auto_arrange", "first_drop"]),
        ({"auto_arrange": True}, "b", ["auto_arrange"]),
        ({"max_total_loss": 18}, "b", ["auto_arrange", "max_total_loss"]),
        ({"max_total_loss": 19}, "b", ["auto_arrange"]),
        ({"min_loss": 18, "auto_arrange": True}, "b", ["min_loss"]),
        ({"min_loss": 15, "auto_arrange": True}, "b", ["auto_arrange", "min_loss"]),
        ({"min_loss": 14, "auto_arrange": True}, "b", ["auto_arrange"]),
    ],
)
def test_the_rules_that_decided_are_those_that_would_change_the_players_figures(
    rules, player, deciding
):
    dispute, _, rules = audited(deal({"winner": "a"}, rules=rules))
    of_the_show = ["min_sequences", "min_pure_sequences"]
    assert sorted(relevant_rules(dispute, {}, rules, player)) == sorted(of_the_show + deciding)


@pytest.mark.parametrize(
    ("seeds", "reveal", "has_the_shoe"),
    [(True, True, True), (True, False, False), (False, True, False)],
)
def test_the_shoe_is_among_them_if_the_reader_is_given_the_seeds(seeds, reveal, has_the_shoe):
    cards = {"shuffle": seeds_for("a")} if seeds else without(disputes.RECORD, "point_value")
    record = cards | {"players": list("abc"), "moves": [{"move": "void"}]}
    played = game("abc", {"type": "deal", "replay": record})
    dispute, _, rules = audited({"game": played, "ruling": {"payouts": {}}, "reveal_seeds": reveal})
    assert ("decks" in relevant_rules(dispute, {}, rules, None)) == has_the_shoe
