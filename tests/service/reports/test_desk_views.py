"""The parts of a page that the desk fetches. tests/service/desk has what staff do with them."""

import json
import re

import pytest

from service import keys
from service.reports.desk import MEDIA_TYPE
from tests.support import disputes
from tests.support.client import AUDIT, DEAL, GAME, REPLAY, VALID, VALIDATE, VERIFY, Client
from tests.support.contract import ROOT, examples
from tests.support.gin import deal as gin_deal
from tests.support.reports import SIGNER, Page, html_of


def drawn(path, body, client=SIGNER):
    response = client.post(path, body, headers={"Accept": MEDIA_TYPE})
    assert (response.status_code, response.mimetype) == (200, MEDIA_TYPE), response.text
    return response.text


def tables_in(html):
    tables = re.findall("<table.*?</table>", html, re.S)
    return [" ".join(Page(table).text.split()) for table in tables]


@pytest.mark.parametrize(
    ("path", "body"),
    [(DEAL, gin_deal()), (GAME, examples(GAME)["deals"]), (AUDIT, examples(AUDIT)["game"])],
)
def test_the_desk_and_the_report_have_the_same_tables(path, body):
    assert tables_in(drawn(path, body)) == tables_in(html_of(body, path)) != []


def test_a_report_has_the_deadwood_the_state_and_the_hands_as_dealt():
    assert "Deadwood" in tables_in(html_of(gin_deal(), DEAL))[0]
    assert "a 45.00 shares the prize 75 1 b left" in tables_in(html_of(examples(AUDIT)["game"]))[-2]
    record = examples(REPLAY)["show"]
    dealt = html_of(record, REPLAY).partition("As dealt")[2].partition("</section>")[0]
    drawn_cards = re.findall(r'data-card="(\w+)"', dealt)
    assert [sorted(drawn_cards[:13]), sorted(drawn_cards[13:])] == [
        sorted(hand.split()) for hand in record["hands"].values()
    ]


@pytest.mark.parametrize(
    "file",
    sorted((ROOT / "tests" / "stored" / "receipts").rglob("*.jws")),
    ids=lambda file: f"{file.parent.name}/{file.stem}",
)
def test_what_any_earlier_engine_signed_is_drawn(file):
    [key_set] = [each for up in file.parents[:2] for each in up.glob("jwks.json")]
    verifier = Client(other_keys=keys.read_public_keys(key_set.read_bytes()))
    html = drawn(VERIFY, {"receipt": file.read_text()}, verifier)
    assert "Authentic" in html
    assert "Variant" in html
    assert "data-card" in html or "<table" in html


def test_a_callers_text_stays_text_in_every_part():
    hostile = "<img src=x onerror=alert(1)>{0}\u202e"
    record = disputes.record(*disputes.WENT_ON) | {"ruling": disputes.REJECTED}
    for body in (record, *examples(AUDIT).values()):
        html = drawn(AUDIT, json.dumps(body).replace('"a"', json.dumps(hostile)))
        assert "img" not in Page(html).tags
        assert "\u202e" not in html
    assert "<img src=x onerror=alert(1)>{0}" in Page(html).text


def test_a_setting_sent_as_null_is_not_called_a_house_rule():
    assert "House rules" not in drawn(VALIDATE, VALID | {"rules": {"min_loss": None}})
    assert "min loss: 3" in drawn(VALIDATE, VALID | {"rules": {"min_loss": 3}})


def test_a_refusal_is_still_a_problem():
    response = SIGNER.post(VALIDATE, {}, headers={"Accept": MEDIA_TYPE})
    assert (response.status_code, response.mimetype) == (422, "application/problem+json")
