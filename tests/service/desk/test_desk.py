"""The desk and the reference, in headless Chromium against real gunicorn."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.manual.pages import text_of
from tests.service.desk.using import (
    LOSING,
    STAFF,
    button,
    clipped,
    downloaded,
    error_at,
    field,
    heading,
    judge,
    open_the_deck,
    paste,
    press,
    report_for,
    result,
    seats,
)
from tests.support.client import SHOW, VALID, VALIDATE
from tests.support.server import serving


def test_a_typed_hand_is_drawn_beside_its_best_with_the_score_added_up(desk):
    typed = "3♥ 4h H5 | 5c,6c,7c,qd | 2D 2C 2H | 8D 5C KS"
    judge(desk, role="declarer", wild_joker="Q", cards=typed)
    expect(heading(desk)).to_contain_text("Not valid")
    declared, best = desk.locator(".arrangement").all()
    for said in ("Pure sequence", "as 8♣", "Not a meld", "neither one suit", "8 + 5 + 10 = 23"):
        expect(declared).to_contain_text(said)
    expect(declared.locator(".card.counted")).to_have_count(3)
    expect(declared.get_by_role("img", name="queen of diamonds, a joker")).to_be_visible()
    expect(best).to_contain_text("score 22")
    assert declared.bounding_box()["y"] == best.bounding_box()["y"]


@pytest.mark.parametrize(
    ("example", "said"),
    [
        ("Valid show", "✓ Valid"),
        ("Grouped wrongly", "costs 80"),
        ("Overcharged", "overturned"),
        ("Basic rummy", "✓ Valid"),
        ("21 cards", "special show"),
        ("Gin", "✓ May knock"),
    ],
)
def test_an_example_is_one_click_and_fits_a_phone(desk, example, said):
    desk.set_viewport_size({"width": 320, "height": 640})
    press(desk, example)
    expect(heading(desk)).to_contain_text(said)
    expect(heading(desk)).to_be_in_viewport()
    assert clipped(desk) == []


@pytest.mark.parametrize("mode", ["One hand", "A deal", "Seeds", "A file or receipt"])
def test_each_form_has_its_button_in_view_and_fits_a_phone(desk, mode):
    desk.get_by_text(mode, exact=True).click()
    expect(button(desk, "Look into it")).to_be_in_viewport(ratio=1)
    desk.set_viewport_size({"width": 320, "height": 640})
    desk.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true; })")
    assert clipped(desk) == []


def test_the_deck_works_by_mouse_and_by_keyboard(desk):
    open_the_deck(desk)
    for name in ("ace of hearts", "★ Joker", "New group", "king of clubs", "Undo", "2 of spades"):
        press(desk, name)
    for key in ("ArrowRight", "ArrowDown", "Enter", "Tab"):
        desk.keyboard.press(key)
    expect(field(desk, "cards")).to_have_value("AH JK | 2S 3H ")
    expect(desk.get_by_role("button", name="★ Joker")).to_be_focused()


def test_the_deck_can_be_tapped_on_a_phone(desk):
    desk.set_viewport_size({"width": 360, "height": 640})
    open_the_deck(desk)
    card = button(desk, "10 of clubs").bounding_box()
    assert min(card["width"], card["height"]) >= 44
    assert desk.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_hand_is_judged_by_keyboard_alone(desk):
    for name, typed in (("role", "D"), ("wild_joker", "7"), ("cards", "\n".join(SHOW))):
        for _ in range(20):
            if desk.evaluate("document.activeElement.name") != name:
                desk.keyboard.press("Tab")
        desk.keyboard.type(typed)
    desk.keyboard.press("Control+Enter")
    expect(heading(desk)).to_have_text("✓ Valid")


def test_a_deal_is_entered_row_by_row_and_each_player_gets_a_report(desk):
    desk.get_by_text("A deal", exact=True).click()
    press(desk, "Add a player")
    rows = seats(
        {"id": "a", "outcome": "show", "cards": "AH 2H 3H\n8C 9C JK\n9S 9H 9D\nKS KH KD KC"},
        {"id": "b", "outcome": "in_play", "cards": LOSING, "points": "80"},
        {"id": "c", "outcome": "first_drop"},
    )
    judge(desk, rows, wild_joker="Q", point_value="0.50", id="T 7")
    expect(result(desk)).to_contain_text("so player b is owed 28.50")
    desk.get_by_label("Report for").select_option("b")
    name, report = downloaded(desk, "Download the report")
    assert name == "rummy-report-T-7-b.html"
    assert "28.50" in report
    judge(desk, {"players/1/cards": "3H 4X"})
    expect(error_at(desk, "players/1/cards")).to_contain_text("'4X' is not a card")


def test_a_link_reproduces_the_hand_with_its_house_rules(desk):
    press(desk, "Grouped wrongly")
    expect(heading(desk)).to_contain_text("Not valid")
    desk.get_by_text("House rules").click()
    field(desk, "rules/auto_arrange").select_option("true")
    press(desk, "Look into it")
    expect(heading(desk)).to_have_text("✓ Valid")
    assert "?" not in desk.url
    other = desk.context.new_page()
    other.goto(desk.url)
    expect(heading(other)).to_have_text("✓ Valid")
    expect(other.locator("#rules-changed")).to_have_text("(auto arrange: yes)")


@pytest.mark.parametrize(
    ("fragment", "name", "said"),
    [
        ("cards=AH+2H+3X&wild_joker=7", "cards", "'3X' is not a card"),
        ("cards={hand}", "wild_joker", "Choose the wild joker"),
        ("cards={hand}&wild_joker=7&variant=gone", "variant", "no variant 'gone'"),
        ("cards={hand}&wild_joker=7&rules/decks=9", "rules/decks", "from 1 to 3"),
        ("cards={hand}&wild_joker=7&points=12.9", "points", "whole number"),
        ("cards=3H+4H+5H&variant=basic", "may_discard", "whether the player has drawn"),
    ],
)
def test_an_error_stands_beside_its_field(page, server, fragment, name, said):
    page.goto(f"{server.url}/#{fragment.format(hand='|'.join(SHOW))}")
    expect(error_at(page, name)).to_contain_text(said)
    expect(field(page, name)).to_be_focused()


def test_a_link_with_an_unknown_setting_is_refused_and_not_judged_without_it(page, server):
    page.goto(f"{server.url}/#cards={'|'.join(SHOW)}&wild_joker=7&rules/gone=1")
    expect(heading(page)).to_have_text("Nothing was judged")
    expect(result(page)).to_contain_text("gone")


@pytest.mark.chromium
@pytest.mark.parametrize("example", ["Overcharged", "Grouped wrongly", "21 cards"])
def test_a_hands_report_fits_one_page_with_a_message_and_a_receipt(desk, example):
    press(desk, example)
    judge(desk, points="60", point_value="0.50", message="You rang us about this hand here. " * 6)
    with desk.context.expect_page() as opened:
        press(desk, "Open to print")
    expect(opened.value.locator(".receipt")).to_be_hidden()
    expect(opened.value.locator(".small-print")).to_contain_text("This file is signed")
    expect(opened.value.locator(".card").first).to_have_css("border-style", "solid")
    assert len(re.findall(rb"/Type /Page\b", opened.value.pdf(prefer_css_page_size=True))) == 1


def test_a_receipt_verifies_when_broken_across_lines_but_not_when_changed(desk):
    press(desk, "Overcharged")
    [receipt] = re.findall(
        r'class="receipt" hidden>(.*?)<', downloaded(desk, "Download the report")[1]
    )
    paste(desk, receipt[:90] + "\n" + receipt[90:])
    expect(heading(desk)).to_contain_text("Authentic and reproduced")
    paste(desk, receipt.replace(".ey", ".ex"))
    expect(heading(desk)).to_contain_text("Not authentic")


def test_it_asks_for_the_key_until_it_is_right_and_reports_need_no_signing_key(page, tmp_path):
    with serving(tmp_path, RUMMY_API_KEYS="sesame") as locked:
        page.goto(locked.url)
        press(page, "Cancel")
        press(page, "Try again")
        field(page, "key").fill("wrong")
        press(page, "Use this key")
        expect(page.get_by_text("That key was not accepted.")).to_be_visible()
        field(page, "key").fill("sesame")
        press(page, "Use this key")
        press(page, "Overcharged")
        assert "You are owed" in downloaded(page, "Download the report")[1]
        expect(button(page, "Download a receipt")).to_have_count(0)


@pytest.mark.chromium
def test_a_request_can_be_tried_from_the_reference(page, server):
    page.goto(f"{server.url}/docs")
    page.get_by_text(VALIDATE).click()
    page.locator("textarea.body-param__text").fill(json.dumps(VALID | {"id": "tried"}))
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text('"id": "tried"')


def test_a_link_leaves_out_the_note_and_the_player(desk):
    press(desk, "Overcharged")
    judge(desk, note="Rang", player="Asha")
    expect(heading(desk)).to_contain_text("overturned")
    assert "points=80" in desk.url
    assert not re.search("Rang|Asha", desk.url)


def test_a_hand_of_gin_is_settled_with_its_lay_offs_as_played(desk):
    desk.get_by_text("A deal", exact=True).click()
    rows = {
        "variant": "gin",
        "players/0/outcome": "knock",
        "players/0/cards": "AS 2S 3S | 7C 8C 9C | KC KD KH | 5D",
        "players/1/outcome": "in_play",
        "players/1/cards": "AH 2H 3H | 7D 8D 9D | KS | 6H",
        "players/1/lay_offs": "2: 10C JC",
    }
    judge(desk, rows)
    expect(desk.get_by_role("row", name="2 11 lost to knock 16")).to_be_visible()


def test_a_deal_of_21_cards_marks_the_value_cards_and_says_who_pays_whom(desk):
    page = text_of("twenty-one.md")
    paste(desk, re.search(r"-d '(.*?)'", page, re.S)[1])
    desk.get_by_text("How the figures come about").click()
    expect(desk.get_by_role("row", name="a b 100 value cards")).to_be_visible()
    expect(desk.locator(".arrangement").last.locator(".card.value")).to_have_count(3)
    assert "Who pays whom" in report_for(desk, STAFF)[1]
