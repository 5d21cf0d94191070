"""What staff read first: what went wrong, to whom, and for how much."""

import json
import re

import pytest

from service.reports.desk import MEDIA_TYPE
from tests.support import disputes, gin
from tests.support.client import AUDIT, DEAL, REPLAY, VALID, VALIDATE
from tests.support.contract import ROOT
from tests.support.matches import game, won
from tests.support.reports import SIGNER, Page, banner_of, html_of, said_in

PUT_OUT, ON_100 = (
    json.loads((ROOT / "tests" / "cases" / "reports" / f"{name}.json").read_text())
    for name in ("put_out_wrongly", "put_out_on_100")
)
IN_RUPEES = disputes.DEAL | {"currency": "INR"}
MARRIED = "AS 2S 3S | 5H 6H 7H | 9C 10C JC | KS KH KD | 4S 4H 4C | 6D 7D 8D | QS QH 7D"
WINS_21 = "AH 2H 3H | 9S 10S JS | 2C 3C 4C | KS KH KC | 9H 9D 9C | JH JD JC | 5D 5S 5C"


def at_the_desk(path, body):
    response = SIGNER.post(path, body, headers={"Accept": MEDIA_TYPE})
    assert response.status_code == 200, response.text
    return response.text


def words(html):
    return " ".join(Page(html).text.split())


@pytest.mark.parametrize(
    ("body", "headline"),
    [
        (
            PUT_OUT,
            "At the 2nd event, the platform charged player b 80 points instead of 40, which put "
            "that player out of the game, so the remedy for player b is 100.00, if the operator "
            "grants it.",
        ),
        (
            {"deal": IN_RUPEES, "ruling": {"points": {"b": 80}}},
            "The platform charged player b 80 points instead of 18, so player b is owed ₹62.00.",
        ),
        (
            {"deal": IN_RUPEES | {"rake_percent": "0"}, "ruling": {"amounts": {"a": "20"}}},
            "The platform paid player a ₹20.00 instead of ₹28.00, so player a is owed ₹8.00.",
        ),
        (
            disputes.record(*disputes.WENT_ON) | {"ruling": disputes.REJECTED},
            "The platform did not let the hand of player a win, though it is valid, so player a is "
            "owed 171.00.",
        ),
        (
            {
                "game": game("ab", won("a", b=80), won("a", b=80)),
                "ruling": {"payouts": {"b": "50"}},
            },
            "The platform paid player a 0.00 instead of 50.00, so player a is owed 50.00.",
        ),
        (
            disputes.losing(disputes.GROUPED, {}, {}, 80) | {"point_value": None},
            "The platform charged the player 80 points instead of 18, and the sum is not known.",
        ),
    ],
)
def test_one_sentence_stands_first_at_the_desk_and_in_the_report(body, headline):
    for html in (at_the_desk(AUDIT, body), html_of(body)):
        assert banner_of(html).startswith(f"✗ Ruling overturned {headline}")


def test_a_player_who_was_put_out_on_100_is_named_first():
    first = re.search('class="headline">(.*?)</p>', at_the_desk(AUDIT, ON_100))[1]
    assert first.startswith("The platform put player b out of the game wrongly, so the remedy")


def test_the_working_is_folded_under_the_cards_and_repeats_no_sum():
    html = at_the_desk(AUDIT, {"deal": IN_RUPEES, "ruling": {"points": {"b": 80}}})
    assert (
        html.index("headline") < html.index("data-card") < html.index('<details class="working">')
    )
    assert "62" not in words(html.partition("</div>")[2])


def test_a_valid_hand_is_drawn_once_and_a_losers_is_not_stamped():
    declarers = at_the_desk(VALIDATE, VALID).partition('<div data-role="loser">')[0]
    assert declarers.count("data-card=") == 13
    assert "Not valid" not in at_the_desk(DEAL, disputes.DEAL)


@pytest.mark.parametrize(
    ("groups", "stamp"),
    [
        ("AS 2S 3S 4S | 7C 8C 9C | KC KD KH", "✓ Gin"),
        (gin.KNOCKS_ON_5, "✓ May knock"),
        ("AS 2S 3S | 7C 8C 9C | KC KD QH | 5D", "✗ May not knock"),
    ],
)
def test_a_knock_is_called_by_gins_own_words(groups, stamp):
    assert banner_of(at_the_desk(VALIDATE, {"variant": "gin", "groups": groups})).startswith(stamp)


def test_value_cards_are_added_up_and_a_winner_who_pays_is_said_to():
    seats = [
        {"id": "a", "outcome": "show", "groups": WINS_21},
        {"id": "b", "outcome": "in_play", "groups": MARRIED},
    ]
    html = at_the_desk(DEAL, {"variant": "twenty_one", "wild_joker": "7D", "players": seats})
    assert "The winner still pays in all" in banner_of(html)
    assert "Value cards: 6♦ 7♦ 8♦ (100) + 7♦ (10) = 110" in words(html)


def test_cards_that_stand_alone_are_left_over_together_each_with_its_own_points():
    hand = {"wild_joker": "7H", "groups": "AH 2H 3H | 5C 6C JK | 9S 9H 9D | KS | 7C | 4D | 2C"}
    left = at_the_desk(VALIDATE, hand).partition("Left over")[2].partition("</div>")[0]
    assert re.findall(r'data-card="(\w+)".*?</span>(\+\d+)?', left) == [
        ("KS", "+10"),
        ("7C", ""),
        ("4D", "+4"),
        ("2C", "+2"),
    ]


def test_a_hand_that_is_not_the_seeds_has_its_wrong_card_marked_beside_the_right_one():
    table = {"players": ["a", "b"], "shuffle": {"server_seed": "s" * 32}}
    [right, *others] = SIGNER.answer("/v1/deals/shuffle", table)["hands"]["a"]
    wrong = next(card for card in ("2S", "3S", "4S", "5S") if card not in (right, *others))

    def drawn(first):
        return at_the_desk(REPLAY, table | {"hands": {"a": [first, *others]}, "moves": []})

    assert banner_of(drawn(right)) == "✓ This hand matches the seeds"
    assert "matches the seeds" not in drawn(wrong)
    assert re.findall(r'data-card="(\w+)"[^>]* marked"', drawn(wrong)) == [wrong, right]


def test_the_letter_of_a_player_who_was_put_out_is_good_news_in_few_words():
    html = html_of(PUT_OUT | {"player": "b"})
    assert banner_of(html).startswith("We recommend a refund of 100.00 to you")
    assert "You were put out wrongly at the 2nd event, on 120 points" in banner_of(html)
    assert not re.search("against the rules once|missing from", said_in(html))


def test_a_letter_adds_a_hand_up_once():
    said = said_in(html_of({"deal": IN_RUPEES, "ruling": {"points": {"b": 80}}, "player": "b"}))
    assert said.count("= 18") == 1


def test_a_knock_an_undercut_and_an_illegal_move_are_named_for_what_they_are():
    knock = {"hand": {"variant": "gin", "groups": gin.KNOCKS_ON_5}, "ruling": {"valid": False}}
    undercut = gin.deal(second=gin.DEFENCE | {"cards": "AH 2H 3H 7D 8D 9D JC JD JH 2C"})
    illegal = disputes.record(disputes.DRAW, {"player": "a", "move": "discard", "card": "QH"})
    for body, said in (
        (knock, "refused the knock of the player, though it is within the limit"),
        (
            {
                "deal": undercut | {"point_value": "1"},
                "ruling": {"winner": "a", "points": {"b": 3}},
            },
            "named player a the winner, but player b won, so player b is owed 31.00.",
        ),
        (illegal | {"ruling": {"winner": "b"}}, "The record has an illegal move in turn 1"),
    ):
        assert said in banner_of(at_the_desk(AUDIT, body))


def test_a_ruling_that_names_only_the_winner_is_said_to_test_no_more():
    body = {"deal": disputes.DEAL, "ruling": {"winner": "a"}}
    assert "No points or money were given." in banner_of(html_of(body))
    assert "gives no points or money for you" in banner_of(html_of(body | {"player": "b"}))


def test_a_letter_on_a_rejected_show_says_that_more_may_be_owed():
    body = {"hand": VALID, "point_value": "2", "ruling": {"points": 80}, "player": "p"}
    said = said_in(html_of(body))
    assert ("You are owed at least 160.00" in said, "come to" in said) == (True, False)


def test_a_winner_whose_rake_is_not_known_is_told_so_once_and_may_owe_nothing():
    ruling = {"amounts": {"a": "28", "b": "-43", "c": "-10"}}
    said = said_in(html_of({"deal": disputes.DEAL, "ruling": ruling, "player": "a"}))
    assert (said.count("the rake was not given"), "You may owe nothing" in said) == (1, True)


def ruled_game(*rulings, **more):
    deals = [won("a", b=40, c=20), won("a", b=40, c=20), won("a", c=80)]
    events = [
        deal | {"ruled": {"points": ruled}} if ruled else deal
        for deal, ruled in zip(deals, [*rulings, None], strict=True)
    ]
    return {"game": game("abc", *events), "ruling": {"payouts": {"a": "75"}}, **more}


@pytest.mark.parametrize(
    ("body", "start"),
    [
        (ruled_game({"b": 38}, {"b": 80}), "Player b was put out wrongly at the 2nd event"),
        (ruled_game({"c": 21}, {"b": 80}), "At the 2nd event, the platform charged player b 80"),
        (
            {
                "game": game(
                    "ab", disputes.ruled(won("a", b=80), b=79), won("a", b=80), rake_percent="0"
                ),
                "ruling": {"payouts": {"a": "5"}},
            },
            "The platform paid player a 5.00 instead of 50.00, so player a is owed 45.00. At the",
        ),
        (
            {"deal": disputes.DEAL, "ruling": {"points": {"b": 80}, "amounts": {"b": "-30"}}},
            "The platform took 30.00 from player b instead of 18.00, so player b is owed 12.00.",
        ),
        (
            {"deal": disputes.DEAL, "ruling": {"winner": "a", "points": {"b": 0, "c": 30}}},
            "The platform charged player c 30 points instead of 10, so player c is owed 20.00.",
        ),
        (
            {"deal": disputes.DEAL, "ruling": {"winner": "a", "points": {"a": 28, "b": 18}}},
            "The platform charged player a 28 points instead of 0",
        ),
        (
            {"hand": VALID, "point_value": "2", "ruling": {"points": 80}},
            "The platform did not let the hand of the player win, though it is valid, so the "
            "player is owed at least 160.00.",
        ),
    ],
)
def test_a_sum_is_put_down_only_to_the_mistake_that_caused_it(body, start):
    assert banner_of(html_of(body)).startswith(f"✗ Ruling overturned {start}")


def test_a_charge_for_a_deal_that_was_called_off_is_given_that_reason():
    for is_void in (True, False):
        body = {"deal": IN_RUPEES | {"void": is_void}, "ruling": {"points": {"b": 80}}}
        assert ("The deal was called off." in banner_of(html_of(body))) == is_void
