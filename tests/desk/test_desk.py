"""The desk and the reference, in headless Chromium against real gunicorn."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.client import AUDIT, DEAL, GAME, REPLAY, SHOW, VALID, VALIDATE
from tests.support.contract import examples
from tests.support.server import serving

expect.set_options(timeout=20_000)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def heading(page):
    return page.locator("#result .banner h2").first


def field(page, name):
    return page.locator(f'[name="{name}"]')


def paste(page, text):
    page.get_by_text("A deal, game or receipt").click()
    field(page, "text").fill(text)
    press(page, "Look into it")


def test_a_typed_hand_is_drawn_beside_its_best_with_the_score_added_up(desk):
    field(desk, "cards").fill("3♥ 4h H5 | 5c,6c,7c,qd | 2D 2C 2H | 8D 5C KS")
    field(desk, "wild_joker").select_option("Q")
    press(desk, "Judge the hand")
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
    ],
)
def test_an_example_is_one_click_and_fits_a_phone(desk, example, said):
    desk.set_viewport_size({"width": 360, "height": 640})
    press(desk, example)
    expect(heading(desk)).to_contain_text(said)
    expect(heading(desk)).to_be_in_viewport()
    assert desk.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_deck_works_by_mouse_and_by_keyboard(desk):
    for name in ("ace of hearts", "★ Joker", "New group", "king of clubs", "Undo", "2 of spades"):
        press(desk, name)
    for key in ("ArrowRight", "ArrowDown", "Enter", "Tab"):
        desk.keyboard.press(key)
    expect(field(desk, "cards")).to_have_value("AH JK | 2S 3H ")
    expect(desk.get_by_role("button", name="★ Joker")).to_be_focused()


def test_a_hand_is_judged_by_keyboard_alone(desk):
    for _ in range(20):
        if desk.evaluate("document.activeElement.name") != "wild_joker":
            desk.keyboard.press("Tab")
    desk.keyboard.type("7")
    desk.keyboard.press("Tab")
    desk.keyboard.type(" | ".join(SHOW) + "\n")
    expect(heading(desk)).to_have_text("✓ Valid")


def test_a_link_reproduces_the_hand_with_its_house_rules(desk):
    press(desk, "Grouped wrongly")
    expect(heading(desk)).to_contain_text("Not valid")
    desk.get_by_text("House rules").click()
    field(desk, "rules/auto_arrange").select_option("true")
    expect(desk.locator("#result")).to_have_class(re.compile("stale"))
    press(desk, "Judge the hand")
    expect(heading(desk)).to_have_text("✓ Valid")
    assert "?" not in desk.url
    other = desk.context.new_page()
    other.goto(desk.url)
    expect(heading(other)).to_have_text("✓ Valid")
    expect(other.locator("#rules-changed")).to_have_text("(1 changed)")


@pytest.mark.parametrize(
    ("fragment", "name", "said"),
    [
        ("cards=AH+2H+3X&wild_joker=7", "cards", "'3X' is not a card"),
        ("cards={hand}", "wild_joker", "Choose one"),
        ("cards={hand}&wild_joker=7&variant=gone", "variant", "no variant 'gone'"),
        ("cards={hand}&wild_joker=7&rules/decks=9", "rules/decks", "from 1 to 3"),
        ("cards={hand}&wild_joker=7&points=12.9", "points", "whole number"),
        ("cards={hand}&wild_joker=7&rules/gone=1", "cards", "no setting 'gone'"),
    ],
)
def test_an_error_stands_beside_its_field(page, server, fragment, name, said):
    page.goto(f"{server.url}/#{fragment.format(hand='|'.join(SHOW))}")
    expect(page.locator(f'label:has([name="{name}"]) .error')).to_contain_text(said)
    expect(field(page, name)).to_be_focused()


def test_the_report_opens_styled_and_is_saved_with_a_receipt_that_verifies(desk):
    press(desk, "Overcharged")
    expect(desk.locator("#result")).to_contain_text("28.50 to the player")
    with desk.context.expect_page() as opened:
        press(desk, "Open to print")
    expect(opened.value.locator(".card").first).to_have_css("border-radius", "5px")
    assert len(re.findall(rb"/Type /Page\b", opened.value.pdf(prefer_css_page_size=True))) <= 2
    with desk.expect_download() as download:
        press(desk, "Download the report")
    [receipt] = re.findall(r'class="receipt">(.*?)<', download.value.path().read_text("utf-8"))
    paste(desk, receipt[:90] + "\n" + receipt[90:])
    expect(heading(desk)).to_contain_text("Authentic and reproduced")
    paste(desk, receipt.replace(".ey", ".ex"))
    expect(heading(desk)).to_contain_text("Not authentic")


def test_an_uploaded_record_is_stepped_through(desk, tmp_path):
    file = tmp_path / "audit.json"
    file.write_text(json.dumps(examples(AUDIT)["replay"]), "utf-16")
    desk.get_by_text("A deal, game or receipt").click()
    field(desk, "file").set_input_files(file)
    steps = desk.locator(".steps")
    expect(steps.get_by_role("img", name="4 of hearts")).to_have_count(0)
    expect(steps.get_by_role("img", name="7 of spades, a joker")).to_be_visible()
    press(desk, "Next →")
    expect(steps).to_contain_text("Turn 1 of 2: b drew 4♥, discarded Q♥")
    expect(steps.locator(".current").get_by_role("img", name="4 of hearts")).to_be_visible()
    press(desk, "← Back")
    expect(steps).to_contain_text("As dealt.")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (examples(AUDIT)["deal"], "5.00 to the player"),
        (examples(AUDIT)["game"], "45.00 to the platform"),
        (examples(DEAL)["points"], "Player a wins"),
        (examples(GAME)["deals"], "Tie breaker"),
        (examples(REPLAY)["show"] | {"first_player": "a"}, "Move 0 is illegal"),
    ],
)
def test_each_kind_of_request_can_be_pasted(desk, body, said):
    paste(desk, json.dumps(body))
    expect(desk.locator("#result")).to_contain_text(said)


@pytest.mark.parametrize("example", ["“That was a first drop”", "A disputed split"])
def test_the_pasted_examples_are_disputes(desk, example):
    desk.get_by_text("A deal, game or receipt").click()
    press(desk, example)
    expect(heading(desk)).to_contain_text("overturned")


def test_a_pasted_mistake_is_pointed_at_and_an_id_stays_text(desk):
    paste(desk, '{"hand": {"cards": "AH ZZ"}, "ruling": {}}')
    expect(desk.locator("#document-form .error")).to_contain_text("At hand/cards/1")
    players = [{"id": "<img src=x>", "outcome": "in_play"}, {"id": "b", "outcome": "first_drop"}]
    paste(desk, json.dumps({"players": players}))
    expect(heading(desk)).to_have_text("Player <img src=x> wins")


def test_it_asks_for_the_key_until_it_is_right_and_reports_need_no_signing_key(page, tmp_path):
    with serving(tmp_path, RUMMY_API_KEYS="sesame") as locked:
        page.goto(locked.url)
        field(page, "key").fill("wrong")
        press(page, "Use this key")
        expect(page.get_by_text("That key was not accepted.")).to_be_visible()
        field(page, "key").fill("sesame")
        press(page, "Use this key")
        press(page, "Overcharged")
        with page.expect_download() as download:
            press(page, "Download the report")
        assert "Ruling overturned" in download.value.path().read_text("utf-8")


def test_a_request_can_be_tried_from_the_reference(page, server):
    page.goto(f"{server.url}/docs")
    page.get_by_text(VALIDATE).click()
    page.locator("textarea.body-param__text").fill(json.dumps(VALID | {"id": "tried"}))
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text('"id": "tried"')
