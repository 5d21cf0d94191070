"""Reports, answers and card names as users stored them. Never make these files again."""

import pytest

from service.config.card_names import read_card_names
from service.receipts import keys
from tests.support.client import VALIDATE, VERIFY, Client
from tests.support.contract import ROOT

KEPT = ROOT / "tests" / "receipts" / "format-1-engine-1.1.0"
VERIFIER = Client(other_keys=keys.read_public_keys((KEPT / "jwks.json").read_bytes()))


@pytest.mark.parametrize(
    "name", ["report-deal.html", "report-player.html", "report-game.html", "answer.json"]
)
def test_a_stored_report_or_answer_verifies(cli, name):
    answer = VERIFIER.answer(VERIFY, {"receipt": (KEPT / name).read_text("utf-8")})
    assert (answer["authentic"], answer["reproduced"]) == (True, True)
    assert not answer["text_differs"]
    assert cli("verify", KEPT / name, "--keys", KEPT / "jwks.json").exit_code == 0


def test_a_stored_report_still_has_the_fingerprint_of_its_case():
    page = (KEPT / "report-deal.html").read_text("utf-8")
    assert VERIFIER.answer(VERIFY, {"receipt": page})["fingerprint"] in page


@pytest.mark.parametrize("file", sorted(KEPT.glob("corrected/*.jws")), ids=lambda file: file.stem)
def test_a_receipt_for_a_result_since_corrected_stays_authentic_and_is_said_to_differ(file):
    answer = VERIFIER.answer(VERIFY, {"receipt": file.read_text()})
    assert (answer["authentic"], answer["reproduced"]) == (True, False)
    assert answer["reason"].startswith("Today's engine reaches other verdicts, points or money.")


def test_a_stored_file_of_card_names_is_read_whole():
    names = read_card_names((ROOT / "tests" / "card_names" / "format-1.toml").read_bytes())
    hand = {"wild_joker": "7", "cards": "j S_14_0_1 17 हुकुम-9 7 3H 4H 5H 6H 8H 9H JH QH"}
    best = Client(card_names=names).answer(VALIDATE, hand)["best"]
    held = {*best["deadwood"], *(card for group in best["groups"] for card in group["cards"])}
    assert held >= {"JK", "AS", "5D", "9S", "2C"}
