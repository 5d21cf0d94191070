"""Seeds at the desk, and on the page that a player opens from a file."""

import json

import pytest
from playwright.sync_api import expect

import service
from solver import VARIANTS
from tests.oracles.seeds import seeds_for, shuffled
from tests.service.desk.using import (
    as_read,
    button,
    enter,
    error_at,
    field,
    heading,
    judge,
    paste,
    press,
    report_for,
    result,
)
from tests.support.client import without
from tests.support.contract import ROOT
from tests.support.records import does
from tests.support.reports import said_in

SEEDS = seeds_for("the desk")
TABLE = {"players": ["41", "42"], "shuffle": SEEDS}
DEALT = service.call("shuffle", TABLE)
TYPED = {
    "seated": "41, 42",
    "server_seed": f" {SEEDS['server_seed']} ",
    "commitment": SEEDS["commitment"],
    "client_seeds": "lucky 7 \nनमस्ते\n",
}
GIVEN, FAILS = "The deal that these seeds give", "✗ The deal fails the check of its seeds"
CHECKER = (ROOT / "examples" / "check-deal" / "index.html").as_uri()


def cards_at(desk):
    cards = result(desk).locator("[data-card]").evaluate_all("all => all.map(c => c.dataset.card)")
    return [sorted(cards[:13]), sorted(cards[13:])]


@pytest.fixture
def seeds(desk):
    desk.get_by_text("Seeds", exact=True).click()
    return desk


def test_typed_seeds_give_their_deal_and_a_players_report_has_only_that_players_hand(seeds):
    judge(seeds, TYPED)
    expect(heading(seeds)).to_have_text(GIVEN)
    expect(result(seeds)).to_contain_text("decided before play")
    assert cards_at(seeds) == list(map(sorted, DEALT["hands"].values()))
    _, html = report_for(seeds, "Player 42 alone")
    assert (html.count("data-card="), GIVEN in said_in(html)) == (13, True)
    assert "secret, the desk" not in html


def test_the_example_is_a_deal_that_keeps_its_commitment(seeds):
    press(seeds, "“The deal was rigged”")
    expect(heading(seeds)).to_have_text("✓ This hand matches the seeds")
    expect(result(seeds)).to_contain_text("matches its commitment")


def test_a_hand_or_a_commitment_that_is_not_the_seeds_fails(seeds):
    hand = sorted(DEALT["hands"]["42"])
    judge(seeds, TYPED, holder="42", held=" ".join(hand))
    expect(heading(seeds)).to_have_text("✓ This hand matches the seeds")
    judge(seeds, holder="41")
    expect(heading(seeds)).to_have_text(FAILS)
    expect(result(seeds)).to_contain_text("The hand on record for player 41 has")
    judge(seeds, holder="42", commitment="0" * 64)
    expect(result(seeds)).to_contain_text("does not match under this scheme")


@pytest.mark.parametrize(
    ("typed", "at", "says"),
    [
        ({"server_seed": ""}, "server_seed", "Enter the seed"),
        ({"commitment": SEEDS["commitment"][:40]}, "commitment", "64 hex digits"),
        ({"seated": "41 42"}, "seated", "2 to 6 players"),
        ({"holder": "43", "held": "AS"}, "holder", "No player has the id"),
        ({"holder": "42", "held": "AS"}, "held", "13 are dealt"),
        ({"held": "AS"}, "holder", "whose cards"),
        ({"first_player": "43"}, "first_player", "No player has the id"),
    ],
)
def test_a_fault_stands_beside_its_field(seeds, typed, at, says):
    judge(seeds, TYPED | typed)
    expect(error_at(seeds, at)).to_contain_text(says)


def test_only_the_rules_that_shape_the_shoe_are_offered_and_they_count(seeds):
    seeds.get_by_text("House rules").click()
    expect(field(seeds, "rules/first_drop")).to_be_hidden()
    expect(field(seeds, "wild_joker")).to_be_hidden()
    judge(seeds, TYPED | {"rules/printed_jokers_per_deck": "1"})
    expect(heading(seeds)).to_have_text(GIVEN)
    hands = service.call("shuffle", TABLE | {"rules": {"printed_jokers_per_deck": 1}})["hands"]
    assert cards_at(seeds) == list(map(sorted, hands.values()))


def test_a_seed_never_gets_into_the_link_to_a_hand(seeds):
    enter(seeds, TYPED)
    seeds.get_by_text("One hand").click()
    judge(seeds, role="loser", wild_joker="7", cards="AH 2H 3H")
    expect(error_at(seeds, "cards")).to_be_visible()
    link = seeds.evaluate("location.href")
    assert ("AH" in link, "secret" in link, "lucky" in link) == (True, False, False)


def test_a_pasted_shuffle_is_dealt_and_a_pasted_audit_prints_its_seeds_only_if_ticked(desk):
    paste(desk, json.dumps(TABLE))
    expect(heading(desk)).to_have_text(GIVEN)
    record = TABLE | {"moves": [does("42", "drop")]}
    paste(desk, json.dumps({"replay": record, "ruling": {"winner": "41"}}))
    expect(heading(desk)).to_have_text("✓ Ruling upheld")
    assert SEEDS["server_seed"] not in said_in(report_for(desk, "Player 42 alone")[1])
    desk.get_by_label("Print the seeds").check()
    assert SEEDS["server_seed"] in said_in(report_for(desk, "Player 42 alone")[1])


def test_the_stepper_blames_no_player_for_a_misdeal(desk):
    misdealt = TABLE | {"open_card": DEALT["wild_joker"], "moves": [does("42", "drop")]}
    paste(desk, json.dumps(misdealt))
    expect(heading(desk)).to_have_text(FAILS)
    expect(result(desk).locator("[data-slot=caption]")).to_contain_text("The first open card was")
    expect(result(desk)).not_to_contain_text("tried to")


@pytest.fixture
def checker(browser):
    """The page, from its file. It may load nothing but its own scripts."""
    trouble = []
    with browser.new_context() as context:
        context.on("weberror", lambda error: trouble.append(error.error))
        context.on("request", lambda sent: sent.url.startswith("http") and trouble.append(sent.url))
        page = context.new_page()
        page.goto(CHECKER)
        names = {
            "serverSeed": "server_seed",
            "clientSeeds": "client_seeds",
            "commitment": "commitment",
        }
        enter(page, {name: TYPED[key] for name, key in names.items()})
        yield page
    assert trouble == []


def checked(checker):
    press(checker, "Check")
    expect(checker.locator(".verdict")).to_be_visible()
    pips = str.maketrans("♠♥♦♣", "SHDC")
    return [text.translate(pips) for text in checker.locator(".card").all_inner_texts()]


def test_the_page_deals_each_variant_as_the_service_does(checker):
    offered = field(checker, "game").locator("option").evaluate_all("all => all.map(o => o.value)")
    shown = []
    for variant in offered:
        enter(checker, {"game": variant})
        shown.append(checked(checker))
        expect(checker.locator(".verdict")).to_contain_text("✓")
    for variant in VARIANTS:
        dealt = service.call("shuffle", TABLE | {"variant": variant})
        turned_up = without(
            dealt, "commitment", "hands", "stock", "first_player", "ruleset", "engine"
        )
        cards = [*dealt["hands"]["41"], *dealt["hands"]["42"], *turned_up.values(), *dealt["stock"]]
        assert cards == shown[offered.index(variant)] if variant in offered else cards in shown


def test_the_page_takes_a_seed_in_quotes_as_it_is(checker):
    enter(checker, {"clientSeeds": '""\n "x " \n""y""'})
    odd = TABLE | {"shuffle": SEEDS | {"client_seeds": ["", "x ", '"y"']}}
    assert checked(checker)[:13] == service.call("shuffle", odd)["hands"]["41"]


def test_the_page_says_when_the_commitment_is_wrong_or_missing_and_does_a_reshuffle(checker):
    checker.get_by_text("A reshuffle", exact=True).click()
    field(checker, "reshuffle").clear()  # Firefox's driver would type after the old number.
    enter(checker, {"commitment": "0" * 64, "waste": "as 10♥, JK 2C 9d", "reshuffle": "2"})
    assert checked(checker)[-5:] == shuffled(SEEDS, "reshuffle 2", ["AS", "10H", "JK", "2C", "9D"])
    expect(checker.locator(".verdict")).to_contain_text("✗ The seed does not match")
    enter(checker, {"commitment": ""})
    expect(checker.locator(".verdict")).to_be_hidden()
    checked(checker)
    expect(checker.locator(".verdict")).to_contain_text("With no commitment")
    enter(checker, {"waste": "AS 1X"})
    assert checked(checker) == []


def test_cards_that_are_drawn_during_a_click_do_not_move_its_button(seeds):
    enter(seeds, TYPED | {"holder": "42"})
    seeds.evaluate("scrollTo(0, document.body.scrollHeight)")
    button(seeds, "Look into it").hover()
    seeds.mouse.down()
    typed = "(box, text) => { box.value = text; box.dispatchEvent(new Event('input')); }"
    field(seeds, "held").evaluate(typed, " ".join(DEALT["hands"]["42"]))
    seeds.wait_for_timeout(1000)
    seeds.mouse.up()
    expect(heading(seeds)).to_have_text("✓ This hand matches the seeds")
    expect(as_read(seeds, "held").get_by_role("img")).to_have_count(13)
