"""Each way in which a desk with right figures could still lead staff to a wrong answer."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.service.desk.using import (
    LOSING,
    as_read,
    button,
    downloaded,
    enter,
    error_at,
    field,
    heading,
    judge,
    open_the_deck,
    paste,
    press,
    result,
    seats,
)
from tests.support import disputes
from tests.support.client import SHOW, SPOILT, VALIDATE
from tests.support.server import serving

VALID = {"role": "declarer", "wild_joker": "7", "cards": " | ".join(SHOW)}


def test_lines_are_groups_and_the_cards_are_shown_as_read(desk):
    enter(desk, {"role": "declarer", "wild_joker": "10", "cards": " ".join(SPOILT["groups"])})
    expect(as_read(desk)).to_contain_text("13 cards, not grouped")
    field(desk, "cards").clear()
    desk.keyboard.type("\n".join(SPOILT["groups"]))
    expect(as_read(desk)).to_contain_text("13 cards in 4 groups")
    judge(desk, valid="false", points="80", point_value="0.50")
    expect(heading(desk)).to_contain_text("upheld")
    expect(result(desk)).not_to_contain_text("is owed")


def test_a_verdict_on_ungrouped_cards_says_so(desk):
    judge(desk, role="declarer", wild_joker="10", cards=" ".join(SPOILT["groups"]))
    expect(result(desk)).to_contain_text("were not grouped")


def test_a_new_case_keeps_nothing_of_the_last(desk):
    judge(desk, VALID, valid="false", points="80", note="Rang twice", id="T-1")
    expect(heading(desk)).to_contain_text("overturned")
    press(desk, "New case")
    judge(desk, VALID)
    expect(heading(desk)).to_have_text("✓ Valid")
    judge(desk, points="0")
    assert "Rang twice" not in downloaded(desk, "Download the report")[1]


def test_a_changed_house_rule_is_named(desk):
    desk.get_by_text("House rules").click()
    enter(desk, {"variant": "pool_101", "rules/max_score": "15"})
    judge(desk, role="loser", wild_joker="Q", cards=LOSING)
    expect(field(desk, "rules/knock_limit")).to_have_count(0)
    expect(heading(desk)).to_have_text("This player pays 15 points")
    for said in ("House rules changed: max score: 15", "Variant: Pool 101", "Wild joker: Q"):
        expect(result(desk)).to_contain_text(said)


def test_the_role_is_asked_first_and_a_loser_is_told_what_a_loser_pays(desk):
    judge(desk, wild_joker="Q", cards=LOSING)
    expect(error_at(desk, "role")).to_contain_text("Say first")
    judge(desk, role="loser")
    expect(heading(desk)).to_have_text("This player pays 23 points")
    expect(desk.locator("#result .banner")).not_to_contain_text("80")


def test_pool_asks_for_no_money_and_uses_none_that_was_typed(desk):
    press(desk, "Overcharged")
    expect(result(desk)).to_contain_text("is owed")
    judge(desk, variant="pool_101")
    expect(field(desk, "point_value")).to_be_hidden()
    expect(heading(desk)).to_contain_text("overturned")
    expect(result(desk)).not_to_contain_text("is owed")


def test_a_clicked_card_goes_at_the_cursor_and_undo_covers_clear(desk):
    enter(desk, VALID | {"cards": VALID["cards"].replace("6C", "")})
    field(desk, "cards").evaluate("box => box.setSelectionRange(14, 14)")
    open_the_deck(desk)
    for name in ("6 of clubs", "Clear", "Undo", "Look into it"):
        press(desk, name)
    expect(field(desk, "cards")).to_have_value(VALID["cards"])
    expect(heading(desk)).to_have_text("✓ Valid")


def test_a_slow_answer_shows_work_and_is_dropped_if_the_cards_change(desk):
    judge(desk, VALID)
    expect(heading(desk)).to_have_text("✓ Valid")
    held = []
    desk.route(f"**{VALIDATE}", lambda route: held.append(route))
    with desk.expect_request(f"**{VALIDATE}"):
        press(desk, "Look into it")
    expect(result(desk)).to_have_text("The referee is looking into it…")
    enter(desk, {"cards": LOSING})
    with desk.expect_event("requestfinished", lambda sent: VALIDATE in sent.url):
        held[0].continue_()
    expect(as_read(desk).get_by_role("img", name="8 of diamonds")).to_be_visible()
    expect(result(desk)).to_have_text("The case has changed. Look into it again.")
    assert "#" not in desk.url


def test_an_answer_that_never_comes_is_given_up(desk):
    desk.clock.install()
    desk.route(f"**{VALIDATE}", lambda route: None)
    with desk.expect_request(f"**{VALIDATE}"):
        judge(desk, VALID)
    desk.clock.fast_forward(21_000)
    expect(result(desk)).to_contain_text("did not answer in time")


@pytest.mark.parametrize(
    ("status", "said"),
    [(200, "Something other than"), (502, "error 502"), (503, "busy"), (None, "cannot be reached")],
)
def test_what_is_no_answer_gives_no_verdict(desk, status, said):
    desk.route(
        f"**{VALIDATE}",
        lambda route: route.fulfill(status=status, body="<p>Sign in") if status else route.abort(),
    )
    judge(desk, VALID)
    expect(heading(desk)).to_have_text("Nothing was judged")
    expect(result(desk)).to_contain_text(said)
    expect(button(desk, "Download a receipt")).to_have_count(0)


def test_an_amount_changed_beside_its_receipt_is_warned_of(desk):
    press(desk, "Overcharged")
    _, answer = downloaded(desk, "Download a receipt")
    paste(desk, json.dumps(json.loads(answer), indent=4))
    expect(heading(desk)).to_contain_text("Authentic and reproduced")
    paste(desk, answer.replace("28.50", "82.50"))
    expect(heading(desk)).to_contain_text("differs from what was signed")
    expect(result(desk)).to_contain_text("28.50")
    expect(result(desk)).not_to_contain_text("82.50")


def test_a_case_survives_a_reload_and_back_gives_the_one_before(desk):
    judge(desk, VALID, points="0", note="Rang twice")
    expect(heading(desk)).to_contain_text("upheld")
    press(desk, "New case")
    desk.get_by_text("A file or receipt").click()
    enter(desk, {"text": '{"half": "typed'})
    desk.reload()
    expect(field(desk, "text")).to_have_value('{"half": "typed')
    desk.go_back()
    expect(heading(desk)).to_contain_text("upheld")
    expect(field(desk, "note")).to_have_value("Rang twice")


def rule_a_deal(desk, of_the_shower, of_the_other):
    desk.get_by_text("A deal", exact=True).click()
    shower = {"id": "a", "outcome": "show", "cards": VALID["cards"]} | of_the_shower
    other = {"id": "b", "outcome": "in_play", "cards": disputes.COSTS_18} | of_the_other
    judge(desk, seats(shower, other), wild_joker="7")


@pytest.mark.parametrize(
    ("of_the_shower", "of_the_other", "finding"),
    [
        ({}, {"way": "won"}, "overturned"),
        ({"way": "lost"}, {}, "overturned"),
        ({"way": "won"}, {}, "upheld"),
        ({"way": "won", "points": "0"}, {"way": "lost", "points": "18"}, "upheld"),
        ({}, {"way": "lost"}, "upheld"),
        ({"way": "won", "points": "18"}, {"points": "18"}, "upheld"),
        ({"points": "-"}, {"points": "18"}, "upheld"),
        ({}, {"way": "lost", "points": "+18"}, "upheld"),
    ],
)
def test_won_or_lost_counts_with_no_figure_beside_it(desk, of_the_shower, of_the_other, finding):
    rule_a_deal(desk, of_the_shower, of_the_other)
    expect(heading(desk)).to_contain_text(finding)


def test_a_winners_points_are_not_taken_for_a_charge(desk):
    rule_a_deal(desk, {"points": "18"}, {"points": "18"})
    expect(heading(desk)).to_have_text("Nothing was judged")
    press(desk, "Seat 1, The platform said")
    expect(field(desk, "players/0/way")).to_be_focused()


def test_a_hand_that_needs_its_deal_is_carried_into_the_first_seat(desk):
    judge(desk, VALID, valid="false", points="80", point_value="2", player="Asha")
    press(desk, "Enter the whole deal")
    for name, value in {"id": "Asha", "outcome": "show", "cards": VALID["cards"]}.items():
        expect(field(desk, f"players/0/{name}")).to_have_value(value)
    judge(desk, seats({}, {"outcome": "in_play", "cards": disputes.COSTS_18, "way": "won"}))
    expect(result(desk)).to_contain_text("player Asha is owed 196.00")


@pytest.mark.parametrize(
    ("of_the_shower", "of_the_other"),
    [
        ({"way": "lost"}, {"points": "80"}),
        ({"points": "0"}, {"points": "+18"}),
        ({}, {"points": "+18", "amount": "0"}),
    ],
)
def test_points_that_may_be_won_or_lost_are_asked_about(desk, of_the_shower, of_the_other):
    rule_a_deal(desk, of_the_shower, of_the_other)
    expect(error_at(desk, "players/1/way")).to_contain_text("won this or lost it")


def test_the_charge_for_a_hand_of_21_cards_is_not_carried_over_as_the_loss_in_all(desk):
    cards = "AH 2H 3H | 9S 10S JS | 2C 3C 4C | KS KH KC | 9H 9D 9C | JH JD JC | 2D 5S 5C"
    enter(desk, {"variant": "twenty_one"})
    judge(desk, role="loser", wild_joker="7D", cards=cards, points="20", point_value="1")
    press(desk, "Enter the whole deal")
    for name, value in seats({"cards": cards, "points": ""}).items():
        expect(field(desk, name)).to_have_value(value)


def test_a_hand_takes_nothing_from_the_seats_of_an_earlier_deal(desk):
    desk.get_by_text("A deal", exact=True).click()
    enter(desk, seats({"id": "old", "outcome": "first_drop", "amount": "10"}))
    desk.get_by_text("One hand", exact=True).click()
    judge(desk, VALID, valid="false", points="80", point_value="2")
    press(desk, "Enter the whole deal")
    for name in seats({"id": "", "amount": ""}):
        expect(field(desk, name)).to_have_value("")
    enter(desk, seats({}, {"cards": disputes.COSTS_18}))
    desk.get_by_text("One hand", exact=True).click()
    other = VALID["cards"].replace("AH", "4H")
    judge(desk, cards=other, points="40")
    press(desk, "Enter the whole deal")
    for name, value in seats({"cards": other, "points": "40"}, {"cards": ""}).items():
        expect(field(desk, name)).to_have_value(value)


@pytest.mark.parametrize("more", [{"valid": "True"}, {"Role": "loser", "points": "80"}])
def test_a_misspelt_link_is_not_judged(page, server, more):
    page.goto(f"{server.url}/#{urlencode({'wild_joker': '7', 'cards': VALID['cards']} | more)}")
    expect(heading(page)).to_have_text("Nothing was judged")


DATED = """
[club]
base = "points"
deal_show = true
[[club.changes]]
from = 2020-11-15T00:00:00Z
first_drop = 25
deal_show = false
max_total_loss = 50
"""


def test_a_rule_that_goes_by_the_date_is_not_shown_at_todays_value(page, tmp_path):
    (file := tmp_path / "variants.toml").write_text(DATED)
    with serving(tmp_path, RUMMY_VARIANTS_FILE=str(file)) as server:
        page.goto(server.url)
        button(page, "Valid show").wait_for()
        enter(page, {"variant": "club", "role": "loser", "at": "2020-10-01T12:00Z"})
        expect(field(page, "had_turn")).to_be_visible()
        page.get_by_text("A deal", exact=True).click()
        judge(page, seats({"outcome": "in_play"}, {"outcome": "first_drop", "points": "25"}))
        expect(result(page)).to_contain_text("25 points instead of 10")
        page.get_by_text("House rules").first.click()
        expect(field(page, "rules/first_drop")).to_have_value("")
        judge(page, {"rules/first_drop": "25"} | seats({"way": "won", "points": "0"}))
        expect(heading(page)).to_contain_text("upheld")
        judge(page, seats({"way": "", "points": ""}, {"points": ""}), at="")
        expect(error_at(page, "at")).to_contain_text("Say when it was played")
