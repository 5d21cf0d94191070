"""Every sum on a report or at the desk shows how it was reached, with or without a ruling."""

import json

import pytest

from service.reports.desk import MEDIA_TYPE
from tests.support import disputes, gin
from tests.support.client import AUDIT, DEAL, GAME, REPLAY, VALIDATE
from tests.support.contract import ROOT
from tests.support.matches import game, leave, rejoin, won
from tests.support.reports import SIGNER, Page, html_of, said_in

DEALS = [won("a", b=45, c=80), won("b", a=75, c=40), won("a", b=40)]
SPLIT = game("abc", *DEALS, {"type": "split"}, rake_percent="10")
MATCH = game("ab", won("a", b=40), won("b", a=27), won("a", b=65), variant="gin")
UNDERCUT = gin.deal(second=gin.DEFENCE | {"cards": "AH 2H 3H 7D 8D 9D JC JD JH 2C"})
GIN = gin.deal(gin.KNOCK | {"groups": "AS 2S 3S 4S | 7C 8C 9C | KC KD KH"})
TWO_WRONG_DEALS = json.loads((ROOT / "tests/cases/two_wrong_deals.json").read_text())

# What is settled, a ruling on it, the player whose sum it is, and the working.
SUMS = {
    "an undercut": ("deal", UNDERCUT, {"points": {"a": 3}}, "a", ["5 \u2212 2 = 3, and a bonus of 25: 28 points"]),
    "a gin": ("deal", GIN, {"points": {"b": 36}}, "b", ["deadwood, 36, and a bonus of 25: 61 points"]),
    "a knock": ("deal", gin.deal(), {"points": {"b": 31}}, "b", ["6 \u2212 5 = 1", "Laid off on the knocker's melds: 10♣ J♣"]),
    "a match": ("game", MATCH, {"payouts": {"b": "50"}}, "a", ["105 points, a game bonus of 100 and 25 for each of 2 hands won: 255"]),
    "a split": ("game", SPLIT, {"payouts": {"a": "90"}}, "a", ["3 \u00d7 25.00 = 75.00", "takes 7.50, and leaves 67.50", "1 extra drop is worth 22.50"]),
    "money": ("deal", disputes.DEAL, {"points": {"b": 80}}, "b", ["= 18.", "18 points at 1.00 a point"]),
}  # fmt: skip


def at_the_desk(path, body):
    response = SIGNER.post(path, body, headers={"Accept": MEDIA_TYPE})
    assert response.status_code == 200, response.text
    return " ".join(Page(response.text).text.split())


@pytest.mark.parametrize("name", SUMS)
def test_the_working_is_in_each_place_where_the_sum_is(name):
    subject, played, ruling, player, working = SUMS[name]
    path, audit = {"deal": DEAL, "game": GAME}[subject], {subject: played, "ruling": ruling}
    places = {
        "the desk": at_the_desk(path, played),
        "the desk, with a ruling": at_the_desk(AUDIT, audit),
        "the report": said_in(html_of(played, path)),
        "the report of an audit": said_in(html_of(audit)),
        "the player's": said_in(SIGNER.post(f"{path}?report=true&player={player}", played).text),
        "the player's of an audit": said_in(html_of(audit | {"player": player})),
    }
    for place, said in places.items():
        assert [part for part in working if part not in said] == [], place


def test_a_winner_who_owes_is_told_why():
    audit = {"deal": disputes.DEAL, "ruling": {"points": {"b": 80}}, "player": "a"}
    said = said_in(html_of(audit))
    assert "You owe 62.00" in said
    assert "The others were charged 62 points too many" in said


def test_a_loser_who_pays_the_least_is_told_so_above_a_score_of_0():
    said = at_the_desk(VALIDATE, {"wild_joker": "7H", "groups": disputes.WINS})
    assert "pays 2 points" in said
    assert "the least that a loser pays" in said


def test_a_scoreboard_names_the_winner_and_marks_who_went_out_and_the_wrong_event():
    wrong = won("a", b=80) | {"ruled": {"points": {"b": 70}}}
    said = said_in(html_of({"game": game("ab", won("a", b=30), wrong)}).replace("</", " </"))
    for part in ("a 50.00 winner", "b eliminated", "2. Deal ✗ ruled wrongly", "80 (110) out"):
        assert part in said
    assert "1. Deal ✗" not in said


def test_the_legend_of_a_gin_match_is_gins():
    said = said_in(html_of(MATCH, GAME))
    assert "points that a player has won so far" in said
    assert "Points lost in each deal" not in said


def test_a_pool_players_report_has_the_deal_that_wronged_that_player_and_its_joker():
    html = html_of(TWO_WRONG_DEALS | {"player": "Bala"})
    assert "Event 2 · Wild joker: Q♥" in said_in(html)
    assert ('"KS"' in html, '"10S"' in html) == (True, False)
    assert "Your hand" not in said_in(html_of(TWO_WRONG_DEALS | {"player": "Chitra"}))


def test_a_players_report_of_a_record_has_the_hand_as_dealt_and_no_other_losers():
    audit = disputes.record(*disputes.SHOW) | {"ruling": {"points": {"c": 80}}, "player": "c"}
    as_dealt = html_of(audit).partition("As dealt")[2]
    assert all(f'"{card}"' in as_dealt for card in disputes.RECORD["hands"]["c"].split())
    assert '"10S"' not in as_dealt


def test_a_gin_winners_own_report_has_the_working():
    said = said_in(SIGNER.post(f"{DEAL}?report=true&player=b", UNDERCUT).text)
    assert "You collect 28 points: 5 \u2212 2 = 3, and a bonus of 25." in said


@pytest.mark.parametrize("variant", ["gin", "deals"])
def test_a_winner_who_was_scored_short_is_told_that_the_ruling_is_wrong(variant):
    short = won("a", b=56) | {"ruled": {"points": {"b": 28}}}
    events = [short, won("b", a=100 if variant == "gin" else 80)]
    played = game("ab", *events, variant=variant, rules={"deals": 2} if variant == "deals" else {})
    said = said_in(html_of({"game": played, "ruling": {"payouts": {"b": "50"}}, "player": "a"}))
    assert "The ruling on you was wrong" in said
    assert "1. Deal ✗ ruled wrongly" in said
    assert "for another player" not in said


def test_a_player_whose_deals_were_all_right_sees_how_they_were_scored():
    played = game("ab", {"type": "deal", "players": GIN["players"]}, variant="gin")
    audit = {"game": played, "ruling": {"payouts": {}}, "player": "b"}
    assert "36, and a bonus of 25: 61 points" in said_in(html_of(audit))


def test_a_players_scoreboard_explains_a_rejoin_and_a_win_by_anothers_leaving():
    played = game("abc", won("a", b=80, c=20), won("a", b=30, c=20), rejoin("b"), leave("c"))
    own = {each: said_in(SIGNER.post(f"{GAME}?report=true&player={each}", played).text) for each in "bc"}  # fmt: skip
    for part in ("one more than the highest score", "Another player left the game at event 4"):
        assert (part in own["b"], part in own["c"]) == (True, False)


def test_a_players_report_of_a_record_warns_while_groups_may_still_be_submitted():
    for moves, is_open in (
        (disputes.SHOW, True),
        ((*disputes.SHOW, disputes.SUBMIT, {"player": "c", "move": "leave"}), False),
    ):
        record = disputes.record(*moves)["replay"]
        said = said_in(SIGNER.post(f"{REPLAY}?report=true&player=b", record).text)
        assert ("may still submit groups" in said) is is_open
