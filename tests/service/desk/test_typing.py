"""What staff type and click is read as they meant it, and a fault is shown where it is."""

import json

import pytest
from playwright.sync_api import expect

from tests.service.desk.using import (
    LOSING,
    as_read,
    button,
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
    upload,
)
from tests.support import disputes
from tests.support.client import REPLAY, SHOW
from tests.support.contract import examples
from tests.support.server import serving


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        ('{\n "id": "😀"\n ', '"players": []}', "line 3, column 2"),
        ('\n\n{"id": "😀" ', '"players": []}', "line 3, column 12"),
        ("{", "“players”: []}", "curly quotes"),
        ('{"players": [{"id": "a"', "", "cut off"),
        ('{"players": []}\n', '{"players": []}', "several cases"),
    ],
)
def test_broken_json_is_loaded_with_the_caret_at_the_parsers_place(desk, before, after, said):
    desk.get_by_text("A file or receipt").click()
    upload(desk, before + after)
    expect(error_at(desk, "text")).to_contain_text(said)
    expect(field(desk, "text")).to_be_focused()
    assert field(desk, "text").evaluate("box => box.value.slice(box.selectionStart)") == after
    assert ("several" in error_at(desk, "text").inner_text()) == ("several" in said)


def test_an_id_that_is_a_number_is_not_taken_for_a_place(desk):
    players = [seat | {"id": 41 + at} for at, seat in enumerate(disputes.DEAL["players"])]
    audit = {"deal": disputes.DEAL | {"players": players}, "ruling": {"points": {"42": "x"}}}
    paste(desk, json.dumps(audit))
    expect(error_at(desk, "text")).to_contain_text("points \u203a 42:")


def test_an_error_goes_when_its_field_is_mended(desk):
    judge(desk, role="loser", cards=LOSING)
    expect(error_at(desk, "wild_joker")).to_be_visible()
    enter(desk, {"wild_joker": "Q"})
    expect(desk.locator("#case .error")).to_have_count(0)


@pytest.mark.parametrize("width", [1280, 360])
def test_the_deck_stays_under_the_pointer(desk, width):
    desk.set_viewport_size({"width": width, "height": 800})
    open_the_deck(desk)
    judge(desk, role="loser", wild_joker="Q")
    expect(error_at(desk, "cards")).to_be_visible()
    card = button(desk, "2 of hearts")
    card.scroll_into_view_if_needed()
    box = card.bounding_box()
    for count in (1, 2):
        desk.mouse.click(box["x"] + 5, box["y"] + 5)
        expect(as_read(desk).locator(".card")).to_have_count(count)
    assert card.bounding_box() == box
    expect(field(desk, "cards")).to_have_value("2H 2H ")


def test_the_button_stays_put_as_a_hand_is_read(desk):
    def place():
        return button(desk, "Look into it").evaluate("button => button.offsetTop")

    before = place()
    enter(desk, {"cards": LOSING})
    expect(as_read(desk).locator(".card")).to_have_count(13)
    assert place() == before


@pytest.mark.parametrize("selected", [(3, 4), (3, 5), (4, 5)])
def test_a_clicked_card_replaces_the_whole_of_a_selected_one(desk, selected):
    enter(desk, {"cards": "7♦ 8♦ 9♦"})
    field(desk, "cards").evaluate("(box, at) => box.setSelectionRange(...at)", list(selected))
    open_the_deck(desk)
    press(desk, "6 of clubs")
    expect(field(desk, "cards")).to_have_value("7♦ 6C 9♦")


@pytest.mark.parametrize("line", ["{},", "{}.", "{n}. {}", "{n}) {},"])
def test_lines_may_be_numbered_or_end_in_a_mark_and_money_may_have_its_sign(desk, line):
    cards = "\n".join(line.format(group, n=n) for n, group in enumerate(LOSING.split(" | "), 1))
    judge(desk, role="loser", wild_joker="Q", cards=cards, points="80", point_value="₹0.50")
    expect(result(desk)).to_contain_text("is owed 28.50")


@pytest.mark.parametrize(
    ("mode", "name", "typed"),
    [
        ("One hand", "cards", {}),
        ("One hand", "table_melds", {"variant": "basic", "role": "declarer"}),
        ("A deal", "players/1/cards", {}),
        ("Seeds", "held", {}),
    ],
)
def test_in_every_box_a_card_is_selected_and_then_replaced_or_removed(desk, mode, name, typed):
    def select(card):
        as_read(desk, name).get_by_role("button", name=f"Select the {card}").click()

    desk.get_by_text(mode, exact=True).click()
    enter(desk, typed | {name: "7♦ 8♦ 9♦ 10♦"})
    select("8 of diamonds")
    press(desk, "6 of clubs")
    expect(field(desk, name)).to_have_value("7D 6C 9D 10D")
    expect(as_read(desk, name).get_by_role("img", name="6 of clubs")).to_be_visible()
    select("9 of diamonds")
    field(desk, name).focus()
    expect(desk.get_by_role("button", name="Remove the selected card")).to_be_disabled()
    select("9 of diamonds")
    press(desk, "Remove the selected card")
    expect(field(desk, name)).to_have_value("7D 6C 10D")


def test_basic_rummy_takes_a_line_for_each_group(desk):
    enter(desk, {"variant": "basic"})
    judge(desk, role="declarer", cards="3H 4H 5H\n9S 9H 9D", may_discard="false")
    expect(heading(desk)).to_have_text("✓ Valid")


def test_a_seat_that_was_removed_comes_back_with_all_that_was_typed(desk):
    desk.get_by_text("A deal", exact=True).click()
    press(desk, "Add a player")
    typed = seats({}, {}, {"id": "c", "outcome": "in_play", "cards": LOSING, "points": "80"})
    enter(desk, typed)
    press(desk, "Remove the last")
    expect(field(desk, "players/2/id")).to_have_count(0)
    press(desk, "Undo the removal")
    assert {name: field(desk, name).input_value() for name in typed} == typed


@pytest.mark.parametrize("width", [1280, 1024, 360])
def test_the_outcome_box_is_as_wide_as_its_longest_words(desk, width):
    desk.set_viewport_size({"width": width, "height": 800})
    desk.get_by_text("A deal", exact=True).click()
    box = field(desk, "players/0/outcome")
    shown = box.bounding_box()["width"]
    box.evaluate("box => { box.style.width = box.style.minWidth = 'max-content'; }")
    assert shown >= box.bounding_box()["width"]


def test_a_reload_keeps_the_steppers_place(desk):
    paste(desk, json.dumps(examples(REPLAY)["show"]))
    press(desk, "Next →")
    desk.reload()
    expect(desk.locator(".steps")).to_contain_text("Turn 1 of 2")


def test_a_cancelled_key_prompt_stays_away_until_staff_ask(page, tmp_path):
    with serving(tmp_path, RUMMY_API_KEYS="sesame") as locked:
        page.goto(locked.url)
        field(page, "key").fill("sesame")
        press(page, "Use this key")
        expect(button(page, "Valid show")).to_be_visible()
        page.evaluate("sessionStorage.clear()")
        judge(page, role="declarer", wild_joker="7", cards=SHOW[0])
        press(page, "Cancel")
        field(page, "cards").clear()
        field(page, "cards").press_sequentially("AH 2H")
        expect(as_read(page)).to_contain_text("needs an API key")
        page.keyboard.type(" 3H")
        expect(field(page, "cards")).to_have_value("AH 2H 3H")
        expect(page.locator("#key-dialog")).to_be_hidden()
