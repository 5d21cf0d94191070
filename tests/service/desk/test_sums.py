"""The three kinds of sum, warnings, and a deal called off, as staff see them."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.service.desk.using import (
    LOSING,
    enter,
    error_at,
    field,
    heading,
    judge,
    paste,
    press,
    result,
)
from tests.support import disputes as cases


def banner(page):
    return page.locator("#result .banner").first


def test_a_wrong_with_no_price_is_said_to_have_none(desk):
    judge(desk, role="loser", wild_joker="Q", cards=LOSING, points="80")
    expect(banner(desk)).to_contain_text("The ruling leaves the player 57 points worse")
    expect(banner(desk)).not_to_contain_text(re.compile("is owed|point_value"))
    press(desk, "Go to Money a point")
    expect(field(desk, "point_value")).to_be_focused()


def test_a_loser_who_never_had_a_turn_can_be_entered_where_that_counts(desk):
    enter(desk, {"role": "loser", "wild_joker": "Q", "cards": LOSING})
    expect(field(desk, "had_turn")).to_be_hidden()
    desk.get_by_text("House rules").first.click()
    judge(desk, {"rules/deal_show": "true", "points": "11.0"})
    expect(heading(desk)).to_contain_text("Undecidable")
    judge(desk, had_turn="false")
    expect(heading(desk)).to_contain_text("upheld")
    judge(desk, points="")
    expect(error_at(desk, "points")).to_contain_text("Enter the points charged")


def test_a_remedy_is_not_called_a_sum_owed(desk):
    ruling = {"winner": "a", "points": {"b": 18, "c": 76}}
    paste(desk, json.dumps(cases.record(*cases.WRONG_SHOW) | {"ruling": ruling}))
    expect(banner(desk)).to_contain_text(
        "the remedy for player c is 76.00, if the operator grants it"
    )
    expect(banner(desk)).not_to_contain_text("is owed")


def test_play_that_went_on_is_settled_at_its_true_end_and_is_never_green(desk):
    paste(desk, json.dumps(cases.record(*cases.WENT_ON) | {"ruling": cases.REJECTED}))
    expect(banner(desk)).to_contain_text("player a is owed 171.00")
    expect(result(desk).get_by_role("row", name="c 76 ruled 10 hand score -76.00")).to_be_visible()
    paste(desk, json.dumps(cases.record(*cases.WENT_ON) | {"ruling": {"points": {"c": 76}}}))
    expect(heading(desk)).to_contain_text("upheld")
    expect(banner(desk)).to_have_class("banner unsure")


def test_a_settlement_that_may_change_and_a_short_shoe_are_both_shown(desk):
    paste(desk, json.dumps(cases.record(*cases.SHOW, stock_size=3)["replay"]))
    expect(heading(desk)).to_contain_text("not final")
    expect(result(desk).locator(".caution")).to_contain_text("accounts for 44 cards")


def test_a_deal_can_be_called_off_in_the_form_or_in_its_record(desk):
    desk.get_by_text("A deal", exact=True).click()
    judge(desk, {"players/0/outcome": "left_table", "players/1/outcome": "first_drop"}, void="true")
    expect(heading(desk)).to_have_text("The deal was called off")
    paste(desk, json.dumps(cases.record(cases.DRAW, {"move": "void"})["replay"]))
    desk.get_by_role("button", name="Next").click()
    expect(desk.locator(".steps")).to_contain_text("The deal was called off (move 2).")


def test_a_deal_that_nobody_won_is_explained_without_the_apis_words(desk):
    desk.get_by_text("A deal", exact=True).click()
    judge(desk, {"players/0/outcome": "first_drop", "players/1/outcome": "first_drop"})
    expect(result(desk)).to_contain_text("or say that the deal was called off")
    expect(result(desk)).not_to_contain_text("`")


def test_ungrouped_cards_say_what_would_decide_the_charge(desk):
    judge(desk, role="loser", wild_joker="Q", cards=LOSING.replace("| ", ""), points="80")
    expect(heading(desk)).to_contain_text("Undecidable")
    expect(banner(desk)).to_contain_text("were grouped. The charge could be from 22 to 80.")
    judge(desk, points="95", point_value="1")
    expect(banner(desk)).to_contain_text("The player is owed from 15.00 to 73.00.")


@pytest.mark.parametrize(
    ("outcome", "finding"),
    [("left_table", "overturned"), ("left_table+", "upheld"), ("drop", "Undecidable")],
)
def test_a_seats_outcome_says_whether_it_was_the_first_turn_or_that_it_is_not_known(
    desk, outcome, finding
):
    desk.get_by_text("A deal", exact=True).click()
    judge(
        desk,
        {"players/0/outcome": "in_play", "players/1/outcome": outcome, "players/1/points": "10"},
    )
    expect(heading(desk)).to_contain_text(finding)
