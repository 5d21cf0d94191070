"""A note is for staff, and a message is for the player."""

import base64
import re

import pytest

from tests.support import disputes
from tests.support.client import AUDIT, DEAL, GAME, REPLAY, VERIFY
from tests.support.matches import game, won
from tests.support.reports import SIGNER, said_in

TEXTS = {"note": "c is suspected of fraud", "message": "Sorry for the wait"}
RULING = {"ruling": {"points": {"b": 80}}}
CASES = {
    "an audit of a deal": (AUDIT, {"deal": disputes.DEAL} | RULING | TEXTS),
    "an audit whose deal has them": (AUDIT, {"deal": disputes.DEAL | TEXTS} | RULING),
    "an audit of a hand": (AUDIT, disputes.losing(disputes.GROUPED, {}, {}, 80) | TEXTS),
    "a deal": (DEAL, disputes.DEAL | TEXTS),
    "a game": (GAME, game("ab", won("a", b=80)) | TEXTS),
    "a record": (REPLAY, disputes.record(*disputes.SHOW)["replay"] | TEXTS),
}


def report(path, body, player=None):
    query = f"&player={player}" if player and path != AUDIT else ""
    body = body | {"player": player} if player and path == AUDIT else body
    response = SIGNER.post(f"{path}?report=true&receipt=true{query}", body)
    assert response.status_code == 200, response.text
    return response.text


def receipts_in(html):
    payloads = re.findall(r"eyJ[\w-]+\.([\w-]+)\.", html)
    return "".join(base64.urlsafe_b64decode(f"{each}==").decode() for each in payloads)


@pytest.mark.parametrize("name", CASES)
def test_staff_read_both_and_the_report_verifies(name):
    html = report(*CASES[name])
    assert all(text in said_in(html) and text in receipts_in(html) for text in TEXTS.values())
    assert SIGNER.answer(VERIFY, {"receipt": html})["reproduced"]


@pytest.mark.parametrize("name", CASES)
def test_a_player_reads_the_message_and_cannot_get_the_note_from_a_receipt(name):
    html = report(*CASES[name], player="b")
    assert TEXTS["message"] in said_in(html)
    assert TEXTS["note"] not in html + receipts_in(html)
