"""A report goes to the reader whom staff chose, in that reader's language, and prints whole."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from service.language.languages import SHIPPED
from solver import parse_cards, spell
from tests.service.desk.using import (
    LOSING,
    STAFF,
    downloaded,
    error_at,
    heading,
    judge,
    paste,
    press,
    report_for,
    result,
    seats,
    upload,
)
from tests.support import disputes
from tests.support.client import AUDIT, GAME, VERIFY
from tests.support.contract import ROOT
from tests.support.matches import game, won
from tests.support.reports import SIGNER

DISPUTE = {"id": "T-7", "deal": disputes.DEAL, "ruling": {"points": {"b": 80}}}
HELD = ("in_play", "show")
LONG_IDS = [f"{n}f8fad5b-d9cb-469f-a165-70867728950{n}" for n in range(6)]
SIX_PLAYERS = game(LONG_IDS, *[won(LONG_IDS[0], **dict.fromkeys(LONG_IDS[1:], 61))] * 2)


def eight_turns_each():
    stock = spell(parse_cards("KC 4H JC 8S 2C 5D 7H QS 3C 9H JS 6C AD 10C KD 5H"))
    moves = []
    for at, card in enumerate(stock):
        by = {"player": "ab"[at % 2], "at": 1_800_000_000 + at * 20}
        moves += [by | {"move": "draw", "from": "stock"}, by | {"move": "discard", "card": card}]
    hands = {each: disputes.RECORD["hands"][each] for each in "ab"}
    table = {"players": ["a", "b"], "hands": hands, "stock": [*stock, "KC"], "stock_size": 78}
    record = disputes.record(*moves, *disputes.SHOW, disputes.SUBMIT, **table)
    return record | {"id": "T-7", "note": "Rang.", "ruling": {"points": {"b": 80}}, "player": "b"}


def printed(page, path, body, language="en"):
    """The report's pages as text, and the fonts that they needed."""
    response = SIGNER.post(f"{path}?report=true&receipt=true&language={language}", body)
    assert response.status_code == 200, response.text
    page.set_content(response.text)
    pdf = page.pdf(prefer_css_page_size=True)
    text, fonts = (
        subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()
        for command in (["pdftotext", "-layout", "-", "-"], ["pdffonts", "-"])
    )
    return text.split("\f")[:-1], fonts


@pytest.mark.parametrize("body", [DISPUTE, disputes.DEAL], ids=["ruled", "not ruled"])
def test_no_report_is_given_until_its_reader_is_chosen(desk, body):
    paste(desk, json.dumps(body).replace('"b"', '"बाला"').replace('"c"', '"चित्रा"'))
    press(desk, "Download the report")
    expect(result(desk)).to_contain_text("Choose first whom the report is for")
    readers = [STAFF, "Player बाला alone", "Player चित्रा alone"]
    names, reports = zip(*(report_for(desk, reader) for reader in readers), strict=True)
    assert [name.rpartition("-")[2] for name in names] == ["ONLY.html", "बाला.html", "चित्रा.html"]
    assert ["Staff only" in report for report in reports] == [True, False, False]


def test_the_agent_picks_the_language_and_the_desk_stays_in_english(desk):
    paste(desk, json.dumps(DISPUTE))
    desk.get_by_label("Language of the report").select_option(label="Telugu")
    name, report = report_for(desk, "Player b alone")
    assert (name, '<html lang="te"' in report) == ("rummy-report-T-7-b-te.html", True)
    expect(result(desk)).to_contain_text("player b is owed 62.00")


def test_a_players_report_is_checked_alone(desk):
    paste(desk, json.dumps(DISPUTE))
    _, report = report_for(desk, "Player b alone")
    upload(desk, report)
    expect(heading(desk)).to_have_text("✓ This report is authentic")
    expect(result(desk)).to_contain_text("Case T-7. Fingerprint")
    upload(desk, report.replace("62.00", "92.00"))
    expect(result(desk)).to_contain_text("has been changed since it was sealed")
    for mailed in (f"Hi,\n{report}", f"{report}\nThanks"):
        judge(desk, text=mailed)
        expect(error_at(desk, "text")).to_contain_text("Other text stands before or after")
    upload(desk, '<?xml version="1.0"?><deal/>')
    expect(heading(desk)).to_have_text("Not a report or a receipt")


def test_a_players_report_with_no_seal_is_shown_beside_what_its_receipt_says(desk):
    paste(desk, json.dumps(DISPUTE))
    _, report = report_for(desk, "Player b alone")
    _, receipt = downloaded(desk, "Download a receipt")
    upload(
        desk, re.sub('<meta name="rummy-seal".*?>|for=player', "", report).replace("62.00", "92.00")
    )
    expect(heading(desk)).to_have_text("An older player's report, not checked yet")
    upload(desk, receipt, to="receipt_file")
    expect(heading(desk)).to_have_text("The receipt is authentic, but the page was not checked")
    expect(result(desk)).to_contain_text("player b is owed 62.00")


def test_a_payout_is_on_a_phones_screen_beside_a_long_id(desk):
    desk.set_viewport_size({"width": 360, "height": 640})
    paste(desk, json.dumps(SIX_PLAYERS))
    payout = desk.get_by_role("cell", name="150.00", exact=True).bounding_box()
    assert payout["x"] + payout["width"] <= 360
    assert desk.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.chromium
def test_six_long_ids_lose_no_column_in_print(page):
    pages, _ = printed(page, GAME, SIX_PLAYERS)
    assert "".join(pages).count("(122)") == 5


@pytest.mark.chromium
@pytest.mark.parametrize("language", SHIPPED)
def test_a_players_record_of_eight_turns_prints_on_one_page_in_its_script(page, language):
    pages, fonts = printed(page, AUDIT, eight_turns_each(), language)
    assert (len(pages), "62.00" in pages[0]) == (1, True)
    assert {"hi": "Devanagari", "te": "Telugu", "ta": "Tamil"}.get(language, "Sans") in fonts


def ordinary_letters():
    """Records with imperfect groups, and deals of 21 cards, for a player who held cards."""
    record = json.loads((ROOT / "tests" / "cases" / "reports" / "two_pages.json").read_text())
    yield from (record | {"player": each} for each in record["replay"]["players"])
    deals = (ROOT / "tests" / "cases" / "twenty_one_deals.jsonl").read_text().splitlines()
    for case in map(json.loads, deals[:9]):
        *_, last = (seat["id"] for seat in case["request"]["players"] if seat["outcome"] in HELD)
        yield {"deal": case["request"], "ruling": {"points": {last: 7}}, "player": last}


@pytest.mark.chromium
@pytest.mark.parametrize("language", SHIPPED)
def test_an_ordinary_letter_prints_on_one_page(page, language):
    counts = [len(printed(page, AUDIT, body, language)[0]) for body in ordinary_letters()]
    assert counts == [1] * 13


@pytest.mark.chromium
def test_a_long_table_has_its_headings_on_each_page_and_no_receipt_is_printed(page):
    deals = [won("ab"[at % 2], **{"ba"[at % 2]: 2}) for at in range(70)]
    pages, _ = printed(page, GAME, game("ab", *deals))
    with_rows = [each for each in pages if re.search(r"\d\. Deal", each)]
    assert len(with_rows) > 1
    assert all(re.search(r"Event\s+a\s+b", each) for each in with_rows)
    assert "eyJ" not in "".join(pages)


def test_a_report_that_the_browser_wrote_out_again_is_unchanged(desk):
    for path, body in (AUDIT, DISPUTE), (AUDIT, eight_turns_each()), (GAME, SIX_PLAYERS):
        html = SIGNER.post(f"{path}?report=true&receipt=true&language=hi", body).text
        saved = desk.evaluate(
            "html => new DOMParser().parseFromString(html, 'text/html').documentElement.outerHTML",
            html,
        )
        assert ("<tbody>" in saved) == ("<table" in html)
        held = {"receipt": SIGNER.answer(f"{path}?receipt=true", body)["receipt"], "report": saved}
        assert SIGNER.answer(VERIFY, held)["text_differs"] is False


def test_a_note_on_a_deal_with_no_ruling_is_for_staff_and_the_message_for_all(desk):
    desk.get_by_text("A deal", exact=True).click()
    players = seats(
        {"id": "a", "outcome": "show", "cards": disputes.WINS},
        {"id": "b", "outcome": "middle_drop"},
    )
    judge(desk, players, wild_joker="7", note="b is a suspect", message="Sorry for the wait")
    staffs, own = (report_for(desk, reader)[1] for reader in (STAFF, "Player b alone"))
    assert ("b is a suspect" in staffs, "b is a suspect" in own) == (True, False)
    assert ("Sorry for the wait" in staffs, "Sorry for the wait" in own) == (True, True)


def test_a_note_on_a_hand_that_has_no_report_is_not_dropped_unseen(desk):
    judge(desk, role="loser", wild_joker="Q", cards=LOSING, note="Rang twice")
    expect(error_at(desk, "note")).to_contain_text("only with the platform's ruling")


def test_a_receipt_does_not_hide_what_is_pasted_with_it(desk):
    receipt = SIGNER.answer(f"{AUDIT}?receipt=true", DISPUTE)["receipt"]
    paste(desk, f"{receipt}\n\n{receipt[:-9]}")
    expect(error_at(desk, "text")).to_contain_text("several receipts")
    paste(desk, f"deal_id,player,outcome,points,proof\nd,a,winner,0,\nd,b,first_drop,30,{receipt}")
    expect(result(desk)).to_contain_text("30 points instead of 10")
