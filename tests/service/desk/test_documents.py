"""What staff paste or upload, and what the desk makes of it."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.service.desk.using import (
    STAFF,
    enter,
    error_at,
    field,
    heading,
    judge,
    paste,
    press,
    report_for,
    result,
    upload,
)
from tests.support import disputes
from tests.support.client import AUDIT, DEAL, GAME, REPLAY, REVIEW, without
from tests.support.contract import examples
from tests.support.matches import game
from tests.support.tables import as_csv, payout_rows, pool_rows


def test_a_file_that_is_no_case_is_named_and_is_neither_sent_nor_put_in_the_box(desk):
    desk.get_by_text("A file or receipt").click()
    enter(desk, {"text": "work in hand"})
    sent = []
    desk.on("request", lambda request: sent.append(request.url))
    for content, said in [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"%PDF-1.7", "a PDF"),
        (b"PK\x03\x04", "spreadsheet or an archive"),
        ('{"id": "José"}'.encode("cp1252"), "not UTF-8"),
        (b"eyJhbGciOiJFZERTQSJ9.eyJhIjox", "damaged or incomplete"),
    ]:
        upload(desk, content)
        expect(error_at(desk, "file")).to_contain_text(said)
    expect(field(desk, "text")).to_have_value("work in hand")
    assert sent == []


@pytest.mark.parametrize(
    ("body", "right", "wrong"),
    [
        (examples(GAME)["deals"], "events", "evnets"),
        (examples(REPLAY)["show"], "moves", "move"),
        (examples(DEAL)["points"], "players", "Player"),
        (examples(AUDIT)["game"], "events", "event"),
    ],
)
def test_one_misspelt_field_is_the_one_fault_named(desk, body, right, wrong):
    paste(desk, json.dumps(body).replace(f'"{right}"', f'"{wrong}"'))
    expect(desk.locator("#case .error")).to_have_text(
        f"There is a field “{wrong}” where “{right}” is needed. Correct its name."
    )


def test_an_uploaded_record_is_stepped_through(desk):
    desk.get_by_text("A file or receipt").click()
    upload(desk, json.dumps(examples(AUDIT)["replay"]).encode("utf-16"))
    steps = desk.locator(".steps")
    expect(steps.get_by_role("img", name="7 of spades, a joker")).to_be_visible()
    expect(steps.get_by_role("img", name="4 of hearts")).to_have_count(0)
    press(desk, "Next →")
    expect(steps).to_contain_text("Turn 1 of 2")
    expect(steps.get_by_role("row", name="1 b 4♥ from the stock Discarded Q♥")).to_be_visible()
    expect(steps.locator(".current .card.marked")).to_have_attribute("data-card", "4H")
    suits = steps.locator(".current .card:not(.joker)").evaluate_all(
        "all => all.map(c => c.dataset.card.at(-1))"
    )
    assert suits == sorted(suits, key="SHDC".index)
    press(desk, "← Back")
    expect(steps).to_contain_text("As dealt.")


def test_the_stepper_shows_the_illegal_move_and_a_wrong_show_as_wrong(desk):
    record = examples(REPLAY)["show"]
    paste(desk, json.dumps(record | {"first_player": "a"}))
    expect(desk.locator(".steps")).to_contain_text(
        "Move 1 is illegal. Player b tried to draw from the stock"
    )
    *moves, show = record["moves"]
    spoilt = ["AH 2H 9D", "5C 6C JK", "9S 9H 3H", "KS KH KD KC"]
    paste(desk, json.dumps(record | {"moves": [*moves, show | {"groups": spoilt}]}))
    for _ in range(2):
        press(desk, "Next →")
    expect(desk.locator(".steps")).to_contain_text("Made a wrong show")


def test_a_record_inside_a_game_is_opened_and_stepped_through(desk):
    record = without(examples(REPLAY)["show"], "point_value", "variant", "id", "rake_percent")
    paste(desk, json.dumps(game("ab", {"type": "deal", "replay": record})))
    desk.get_by_text("Event 1 · Turn by turn").click()
    press(desk, "Next →")
    expect(desk.locator(".steps")).to_contain_text("Turn 1 of 2")


CASE = json.dumps({"deal": disputes.DEAL, "ruling": {"points": {"b": 80}}}, indent=2)
MAILED = {
    "a greeting and a signature": f"Hi,\n\nsee below, thanks:\n{CASE}\n\nRavi | Support, Ace",
    "a code fence": f"```json\n{CASE}\n```",
    "a fence that touches it": f"```{CASE}```",
    "a fence on one line": f"```json {json.dumps(json.loads(CASE))} ```",
    "commas in the greeting": f"Hi Ravi, Asha,\nPlease check this one, thanks.\n{CASE}",
    "an address first": f"<ravi@example.com> wrote:\n{CASE}",
    "a greeting and no first brace": f"Hi Ravi,{CASE[1:]}",
    "no-break spaces": CASE.replace("  ", "\N{NO-BREAK SPACE} "),
    "no first brace": CASE[1:],
    "a reply": "On Monday, Ravi wrote:\n" + "\n".join(f"> {line}" for line in CASE.splitlines()),
}


@pytest.mark.parametrize("how", MAILED)
def test_a_case_is_read_as_it_came_by_mail(desk, how):
    paste(desk, MAILED[how])
    expect(result(desk)).to_contain_text("so player b is owed 62.00")


def test_a_mail_with_two_readings_is_refused_with_the_line_to_remove(desk):
    paste(desk, 'Hi,\n{"players": []}\nor was it\n{"players": [1]}')
    expect(error_at(desk, "text")).to_contain_text("remove what follows the case, from line 3")
    paste(desk, 'Hi,\n{"players":\n[image removed]\n[]}')
    expect(error_at(desk, "text")).to_contain_text("If line 3 is no part of the case, remove it")


@pytest.mark.parametrize(
    "start",
    [
        'variant": "pool_201",',
        '{variant: "pool_201",',
        "'variant': 'pool_201',",
        '_201",',
        "30},",
        "a: 1, // b",
    ],
)
def test_a_damaged_first_field_is_not_taken_for_a_greeting(desk, start):
    paste(desk, f"Hi,\n{start}{CASE[1:]}")
    expect(error_at(desk, "text")).to_contain_text("cannot be read at line 2")


def test_a_line_that_mail_wrapped_is_named(desk):
    paste(desk, json.dumps(disputes.DEAL).replace("2H 3H", "2H\n3H"))
    expect(error_at(desk, "text")).to_contain_text("Join line 1 and the next")


def test_an_id_is_neither_rounded_nor_reworded(desk):
    seats = [{"id": 2**53 + 1, "outcome": "first_drop"}, {"id": 2**53, "outcome": "in_play"}]
    paste(desk, json.dumps({"deal": {"players": seats}, "ruling": {"points": {2**53 + 1: 30}}}))
    assert "charged you 30 points" in report_for(desk, f"Player {2**53 + 1} alone")[1]
    paste(desk, json.dumps({"deal": disputes.DEAL, "ruling": {"points": {"ravi_kumar": 30}}}))
    expect(error_at(desk, "text")).to_contain_text("points \u203a ravi_kumar")


def test_a_ruled_game_keeps_its_note_and_its_message(desk):
    deal = {"type": "deal", "winner": "a", "points": {"b": 40}, "ruled": {"points": {"b": 80}}}
    paste(desk, json.dumps(game("ab", deal) | {"note": "Rang twice", "message": "We are sorry"}))
    assert "Rang twice" in report_for(desk, STAFF)[1]
    letter = report_for(desk, "Player b alone")[1]
    assert ("We are sorry" in letter, "Rang twice" in letter) == (True, False)


def test_the_scoreboard_explains_every_total(desk):
    events = [
        {"type": "deal", "winner": "a", "points": {"b": 72, "c": 80}},
        {"type": "deal", "winner": "b", "points": {"a": 71, "c": 40}},
        {"type": "rejoin", "player": "c"},
        {"type": "deal", "winner": "b", "points": {"a": 10, "c": 10}},
    ]
    paste(desk, json.dumps(game("abc", *events)))
    for said in ("40 (120)", "3. Rejoin", "back on 73", "10 (83)", "Drops left", "Split on offer"):
        expect(result(desk)).to_contain_text(said)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (examples(AUDIT)["deal"], "is owed 5.00"),
        (examples(AUDIT)["game"], "owes 45.00"),
        (examples(DEAL)["points"], "Player a wins"),
        (examples(GAME)["deals"], "Tie breaker"),
        (examples(REPLAY)["show"], "Legal"),
    ],
)
def test_each_kind_of_request_can_be_pasted_and_has_a_report_that_verifies(desk, body, said):
    paste(desk, json.dumps(body))
    expect(result(desk)).to_contain_text(said)
    paste(desk, report_for(desk, STAFF)[1])
    expect(heading(desk)).to_contain_text("Authentic and reproduced")
    expect(result(desk)).to_contain_text(said)


@pytest.mark.parametrize("example", ["“That was a first drop”", "A disputed split"])
def test_the_pasted_examples_are_disputes_whose_amounts_stay_whole_on_a_phone(desk, example):
    desk.set_viewport_size({"width": 360, "height": 640})
    desk.get_by_text("A file or receipt").click()
    press(desk, example)
    expect(heading(desk)).to_contain_text("overturned")
    lines = desk.locator(".money").evaluate_all("all => all.map(e => e.getClientRects().length)")
    assert set(lines) == {1}
    assert desk.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_pasted_mistake_is_pointed_at_and_an_id_stays_text(desk):
    paste(desk, '{"hand": {"cards": "AH ZZ"}, "ruling": {}}')
    expect(desk.locator("#case .error").first).to_contain_text("At hand \u203a cards \u203a no. 2")
    players = [{"id": "<img src=x>", "outcome": "in_play"}, {"id": "b", "outcome": "first_drop"}]
    paste(desk, json.dumps({"players": players}))
    expect(heading(desk)).to_have_text("Player <img src=x> wins")


def test_a_losing_hand_is_drawn_with_its_distance_and_outs(desk):
    judge(desk, role="loser", cards="AH 2H 3H 5C 6C 9S 9H 9D KS KH KD KC 4S", wild_joker="none")
    expect(result(desk).locator(".away")).to_have_text("This hand was 1 card away from a show.")
    desk.get_by_text("How the figures come about").click()
    expect(result(desk).locator(".near-miss").get_by_role("img", name="7 of clubs")).to_be_visible()


def test_the_stepper_has_each_players_distance_and_the_show_that_was_missed(desk):
    paste(desk, json.dumps(examples(REVIEW)["missed"]))
    expect(desk.locator('[data-slot="seat-1"]')).to_contain_text("4 cards away")
    expect(result(desk)).to_contain_text("Player a could have shown at turn 1.")
    press(desk, "See turn 1")
    for said in ("Turn 1 of", "Could have shown."):
        expect(desk.locator('[data-slot="caption"]')).to_contain_text(said)
    expect(desk.get_by_role("img", name="Cards away: 1, 1")).to_be_visible()


ROWS = as_csv(pool_rows({"a": 0, "b": 40}, {"a": 0, "b": 61})) + "\n" + as_csv(payout_rows(a="160"))


def test_the_rows_of_a_game_are_pasted_from_a_spreadsheet(desk):
    paste(desk, ROWS.replace(",", "\t"))
    expect(result(desk)).to_contain_text("is owed 20.00")
    judge(desk, text=ROWS.replace("loser", "lsoer", 1))
    expect(error_at(desk, "text")).to_contain_text("line 3, outcome")


@pytest.mark.parametrize("between", ["\t", " | "])
@pytest.mark.parametrize("at", [0, 2])
def test_rows_may_have_json_in_any_column(desk, between, at):
    rows = [["PK", "deal_id", "player", "outcome", "points"], ["1", "d", "a", "winner", "0"]]
    rows.append(["2", "d", "b", "first_drop", "30"])
    for row, cell in zip(rows, ["Meta (raw)", '{"app": 2}', '{"app": 3}'], strict=True):
        row.insert(at, cell)
    desk.get_by_text("A file or receipt").click()
    upload(desk, "\n".join(map(between.join, rows)))
    expect(result(desk)).to_contain_text("30 points instead of 10")


def test_a_signature_that_looks_like_a_row_is_named_once(desk):
    paste(desk, "deal_id,player,outcome,points\nd,a,winner,0\nd,b,first_drop,30\nThanks, Ravi")
    expect(error_at(desk, "text")).to_contain_text("line 4: The row has 2 cells")
    expect(error_at(desk, "text")).not_to_contain_text("line 4: line 4")


def test_a_link_opens_a_case(page, server):
    page.goto(f"{server.url}/#{urlencode({'case': ROWS})}")
    expect(result(page)).to_contain_text("is owed 20.00")
