"""Files as users stored them with each release. Never make these files again."""

import csv
import re

import pytest

from service import keys
from service.config import Config, read_card_names
from service.web.app import build_app
from tests.support import disputes
from tests.support.client import AUDIT, VALIDATE, VERIFY, Client
from tests.support.contract import ROOT

RELEASES = sorted((ROOT / "tests" / "stored" / "receipts").glob("format-1-engine-*"))
CORRECTED = sorted(file for kept in RELEASES for file in kept.glob("corrected/*.jws"))
each_release = pytest.mark.parametrize("kept", RELEASES, ids=lambda folder: folder.name)


def verified(text, kept):
    verifier = Client(other_keys=keys.read_public_keys((kept / "jwks.json").read_bytes()))
    return verifier.answer(VERIFY, {"receipt": text})


@each_release
@pytest.mark.parametrize(
    "name", ["report-deal.html", "report-player.html", "report-game.html", "answer.json"]
)
def test_a_stored_report_or_answer_verifies(cli, kept, name):
    answer = verified((kept / name).read_text("utf-8"), kept)
    assert (answer["authentic"], answer["reproduced"]) == (True, True)
    assert not answer["text_differs"]
    assert cli("verify", kept / name, "--keys", kept / "jwks.json").exit_code == 0


@each_release
def test_a_stored_report_still_has_the_fingerprint_of_its_case(kept):
    page = (kept / "report-deal.html").read_text("utf-8")
    assert verified(page, kept)["fingerprint"] in page


@pytest.mark.parametrize("file", CORRECTED, ids=lambda file: file.stem)
def test_a_receipt_for_a_result_since_corrected_stays_authentic_and_is_said_to_differ(file):
    answer = verified(file.read_text(), file.parent.parent)
    assert (answer["authentic"], answer["reproduced"]) == (True, False)
    assert answer["reason"].startswith("Today's engine reaches other verdicts, points or money.")


@pytest.mark.parametrize("name", ["letter-hi.html", "staff.html"])
def test_a_stored_seal_still_fits_its_report_and_no_changed_one(name):
    kept = ROOT / "tests" / "stored" / "seals" / "format-1"
    page = (kept / name).read_text("utf-8")
    answers = [verified(text, kept) for text in (page, page.replace("62.00", "92.00"))]
    assert answers[0]["authentic"]
    assert [each["text_differs"] for each in answers] == [False, True]


def test_a_stored_file_of_card_names_is_read_whole():
    names = read_card_names(
        (ROOT / "tests" / "stored" / "card_names" / "format-1.toml").read_bytes()
    )
    hand = {"wild_joker": "7", "cards": "j S_14_0_1 17 हुकुम-9 7 3H 4H 5H 6H 8H 9H JH QH"}
    best = Client(card_names=names).answer(VALIDATE, hand)["best"]
    held = {*best["deadwood"], *(card for group in best["groups"] for card in group["cards"])}
    assert held >= {"JK", "AS", "5D", "9S", "2C"}


def test_an_operators_stored_catalogue_still_words_a_whole_audit(monkeypatch):
    monkeypatch.setenv(
        "RUMMY_LANGUAGES_DIR", str(ROOT / "tests" / "stored" / "languages" / "format-1")
    )
    client = Client(build_app(Config.from_environment()))
    dispute = {"deal": disputes.DEAL, "ruling": {"points": {"b": 80}}}
    explanation = client.answer(f"{AUDIT}?language=mr", dispute)["explanation"]
    assert len(explanation) > 5
    assert not re.findall("[a-z]{4,}", " ".join(explanation))


def test_a_refund_list_keeps_the_stored_columns_in_their_places(cli, tmp_path):
    today = tmp_path / "refunds.csv"
    cli("audit", ROOT / "tests" / "cases" / "seats.csv", "--refunds", today)
    (old_header, first, *_), (header, *rows) = (
        list(csv.reader(file.read_text("utf-8-sig").splitlines()))
        for file in (ROOT / "tests" / "stored" / "refund_lists" / "format-1.csv", today)
    )
    assert header[: len(old_header)] == old_header
    assert first[:6] in [row[:6] for row in rows]
