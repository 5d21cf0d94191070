"""What the command line, the desk and the reports say of a hand's distance and a missed show."""

import re

import pytest

from service.reports.answered import MOST_MOVES_REVIEWED
from service.reports.desk import MEDIA_TYPE
from tests.support.client import AUDIT, DEAL, REPLAY, SPOILT, VALID, VALIDATE
from tests.support.player import play
from tests.support.records import HANDS, does, draws, record, shows
from tests.support.reports import Page, html_of, said_in

NEAR = "AH 2H 3H 5C 6C 9S 9H 9D KS KH KD KC 4S"
MISSED = [
    does("a", "miss"),
    does("b", "miss"),
    draws("a"),
    does("a", "miss", discard="2H"),
    does("b", "miss"),
]


def at_the_desk(api, path, body):
    response = api.post(path, body, headers={"Accept": MEDIA_TYPE})
    assert response.status_code == 200, response.text
    return response.text


def outs_in(html):
    block = html.partition('class="near-miss"')[2]
    return dict(re.findall(r'data-card="(\w+)".*?</span>(?:\N{MULTIPLICATION SIGN}(\d))?', block))


def report_for(player, played):
    return html_of({"replay": played, "ruling": {"winner": "b"}, "player": player})


def test_check_says_how_far_a_hand_was_and_lists_its_outs(cli):
    said = cli("check", NEAR, "--wild", "none").output.replace("\N{MULTIPLICATION SIGN}", "x")
    assert said.endswith(
        "This hand was 1 card away from a show.\n"
        "Cards that would have brought it nearer: JKx4 4Cx2 7Cx2\n"
    )


@pytest.mark.parametrize(
    "arguments",
    [
        [" | ".join(SPOILT["groups"]), "--wild", "10H"],
        [" | ".join(VALID["groups"]), "--wild", "7H"],
        ["AS 3S 5S 7C 9C JC KC KD 2H 5D", "--variant", "gin"],
    ],
)
def test_check_gives_no_distance_for_cards_that_can_win_or_another_game(cli, arguments):
    assert "away" not in cli("check", *arguments).output


def test_the_desk_draws_a_hands_outs_as_cards(api):
    html = at_the_desk(api, VALIDATE, {"wild_joker": None, "cards": NEAR})
    assert "This hand was 1 card away from a show." in html
    assert outs_in(html) == {"JK": "4", "4C": "2", "7C": "2"}


def test_the_desk_measures_each_loser_of_a_deal(api):
    seats = [
        {"id": "a", "outcome": "show", "groups": VALID["groups"]},
        {"id": "b", "outcome": "in_play", "cards": HANDS["b"]},
        {"id": "c", "outcome": "in_play", "cards": HANDS["c"]},
    ]
    html = at_the_desk(api, DEAL, {"wild_joker": "7H", "players": seats})
    above_the_cards = " ".join(Page(html.partition("data-card")[0]).text.split())
    assert "Player b: 2 cards away · Player c: 5 cards away" in above_the_cards


def test_a_letter_says_how_far_its_hand_was():
    hand = {"wild_joker": None, "cards": NEAR}
    html = html_of({"hand": hand, "role": "loser", "ruling": {"points": 4}, "player": "p"})
    assert "This hand was 1 card away from a show." in said_in(html)


def test_a_letter_says_when_its_reader_could_have_shown_by_the_turns_own_number():
    said = said_in(report_for("a", record(MISSED, players="ab")))
    assert "You could have shown at turn 3." in said
    assert re.search(r"Turn 3 \S+ from the stock · Missed the turn, giving up 2♥", said)


def test_another_players_report_does_not_tell_of_it():
    html = report_for("b", record(MISSED, players="ab"))
    assert "shown" not in said_in(html)


@pytest.mark.parametrize("move", ["drop", "leave"])
def test_giving_up_a_winning_hand_is_not_passed_over(move):
    said = said_in(report_for("a", record(does("a", move), players="ab")))
    assert "At turn 1, you went out of the deal with cards that make a valid show." in said


def test_a_winner_is_not_said_to_have_missed_or_given_up_anything():
    said = said_in(report_for("a", record(shows("a"), players="ab")))
    assert "could have" not in said.lower()
    assert "went out" not in said


def test_the_stepper_and_the_staff_report_have_every_player(api):
    played = record(MISSED, players="ab")
    desk = " ".join(Page(at_the_desk(api, REPLAY, played)).text.split())
    assert all(
        f"Player {each} away" in desk for each in ("a · 0 cards", "a · 1 card", "b · 2 cards")
    )
    for said in (desk, said_in(html_of(played, REPLAY))):
        assert "Player a could have shown at turn 3." in said
    charts = re.findall(r'aria-label="Cards away: ([^"]*)"', html_of(played, REPLAY))
    assert charts == ["0, 0, 1", "2, 2, 2"]


@pytest.mark.parametrize("variant", ["gin", "basic"])
def test_other_games_have_no_chart(api, variant):
    assert "away" not in at_the_desk(api, REPLAY, play(variant, 1).record)


def test_hands_that_the_seeds_did_not_deal_get_no_distance_from_those_that_they_did(api):
    played = record(MISSED, players="ab", shuffle={"server_seed": "x" * 32})
    assert "away" not in at_the_desk(api, REPLAY, played)


def test_a_very_long_record_gets_its_report_with_no_chart(api):
    def report(moves):
        turns = [[draws(each, "waste"), does(each, "discard", card="JS")] for each in "bc"]
        played = record(*turns * (moves // 4), players="bc")
        return at_the_desk(api, AUDIT, {"replay": played, "ruling": {"winner": "b"}})

    assert "<svg" in report(MOST_MOVES_REVIEWED)
    assert "<svg" not in report(MOST_MOVES_REVIEWED + 4)
