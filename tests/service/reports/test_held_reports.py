"""Whom a report is for, what it is called, and what is found when it is handed back."""

import json
import re
from urllib.parse import quote, unquote

import pytest

from tests.support import disputes
from tests.support.client import AUDIT, DEAL, GAME, REPLAY, VALIDATE, VERIFY, Client
from tests.support.contract import examples
from tests.support.reports import SIGNER, html_of, said_in, seal_of

DISPUTE = {"id": "T-7", "deal": disputes.DEAL, "ruling": {"points": {"b": 80}}}
FOR_B = DISPUTE | {"player": "b"}
SEAL = r'<meta name="rummy-seal"[^>]*>'


def receipt_of(body, path=AUDIT):
    return SIGNER.answer(f"{path}?receipt=true", body)["receipt"]


def checked(report, receipt):
    return SIGNER.answer(VERIFY, {"receipt": receipt, "report": report})


def test_only_the_full_report_is_marked_for_staff():
    assert "Staff only" in said_in(html_of(DISPUTE))
    assert "Staff only" in said_in(html_of(disputes.DEAL, DEAL))
    assert "Staff only" not in said_in(html_of(FOR_B))


def test_a_player_gets_a_report_where_there_is_no_ruling_and_it_upholds_nothing():
    html = SIGNER.post(f"{DEAL}?report=true&player=c", disputes.DEAL).text
    assert "No ruling by the platform was tested" in said_in(html)
    assert not re.search('is right|"10S"', html)
    assert SIGNER.refusal(f"{DEAL}?report=true&player=z", disputes.DEAL)[1] == "unknown_player"
    assert SIGNER.refusal(f"{DEAL}?player=c", disputes.DEAL)[1] == "unknown_parameter"


@pytest.mark.parametrize(
    "ids", [["आशा", "बाला", "चित्रा"], ["a/b", "a?b", "STAFF ONLY"], ["★", "☆", "\r\n"]]
)
def test_the_reports_of_one_case_have_different_names(ids):
    seats = [seat | {"id": each} for seat, each in zip(disputes.DEAL["players"], ids, strict=True)]
    deal = disputes.DEAL | {"id": "मामला", "players": seats}
    queries = ["", "&language=hi", *(f"&player={quote(each, safe='')}" for each in ids)]
    headers = [
        SIGNER.post(f"{DEAL}?report=true{query}", deal).headers["Content-Disposition"]
        for query in queries
    ]
    for form in (r'filename="([\w-]+\.html)"', r"UTF-8''(.+)"):
        names = [unquote(re.search(form, header, re.A)[1]) for header in headers]
        assert len(set(names)) == len(queries)
        assert ["STAFF-ONLY" in name for name in names] == [True, True, False, False, False]


@pytest.mark.parametrize("query", ["", "&receipt=true", "&language=ta"])
def test_a_players_report_verifies_alone_and_not_once_it_is_changed(query):
    html = SIGNER.post(f"{AUDIT}?report=true{query}", FOR_B).text
    found = SIGNER.answer(VERIFY, {"receipt": html})
    fingerprint = SIGNER.answer(VERIFY, {"receipt": receipt_of(DISPUTE)})["fingerprint"]
    assert found["page"] == {"kind": "players_report", "id": "T-7", "fingerprint": fingerprint}
    assert (found["authentic"], found["text_differs"], found["contents"]) == (True, False, None)
    assert (found["seal"]["player"], found["seal"]["fingerprint"]) == ("b", fingerprint)
    changed = SIGNER.answer(VERIFY, {"receipt": html.replace("62.00", "92.00")})
    assert (changed["authentic"], changed["text_differs"], "seal" in changed) == (
        False,
        True,
        False,
    )


def test_a_seal_holds_no_cards():
    sealed = json.loads(seal_of(html_of(FOR_B)))
    assert set(sealed) == {"format", "issued_at", "engine", "fingerprint", "digest", "id", "player"}


def test_a_seal_fits_no_other_report_and_is_no_receipt():
    of_b, of_c = (html_of(DISPUTE | {"player": each}) for each in "bc")
    [seal], [other] = (re.findall(SEAL, each) for each in (of_b, of_c))
    assert not SIGNER.answer(VERIFY, {"receipt": of_c.replace(other, seal)})["authentic"]
    [token] = re.findall(r"eyJ[\w.-]+", seal)
    assert "not a receipt" in SIGNER.answer(VERIFY, {"receipt": token})["reason"]


def test_a_report_that_another_key_sealed_is_not_authentic(api):
    found = api.answer(VERIFY, {"receipt": html_of(FOR_B)})
    assert (found["authentic"], found["reason"]) == (
        False,
        "None of the known keys signed this report.",
    )


def test_taking_the_seal_out_gets_a_forger_no_pass():
    letter, staffs = (
        re.sub(SEAL, "", html_of(body)).replace("62.00", "92.00") for body in (FOR_B, DISPUTE)
    )
    assert not SIGNER.answer(VERIFY, {"receipt": letter})["authentic"]
    assert checked(letter, receipt_of(DISPUTE))["text_differs"] is True
    as_if_old = letter.replace("for=player", "")
    assert checked(as_if_old, receipt_of(DISPUTE))["text_differs"] is None
    assert SIGNER.answer(VERIFY, {"receipt": staffs})["text_differs"] is True


def test_with_no_signing_key_a_report_claims_no_signature():
    html = Client().post(f"{AUDIT}?report=true", FOR_B).text
    assert not re.search("rummy-seal|is signed|fingerprint", html)
    assert SIGNER.answer(VERIFY, {"receipt": html})["page"]["kind"] == "unsigned_report"


@pytest.mark.parametrize("text", ['<?xml version="1.0"?><deal id="7"/>', "<p>Sign in", "<"])
def test_any_other_page_is_said_to_be_no_report(text):
    assert SIGNER.answer(VERIFY, {"receipt": text})["page"]["kind"] == "other"
    held = {"receipt": receipt_of(DISPUTE), "report": text}
    assert SIGNER.refusal(VERIFY, held)[0] == "#/report"


@pytest.mark.parametrize("query", ["", "&receipt=true", "&receipt=true&language=ta"])
def test_a_players_report_is_checked_against_any_receipt_of_its_case(query):
    html = SIGNER.post(f"{AUDIT}?report=true{query}", FOR_B).text
    for receipt in (receipt_of(FOR_B), receipt_of(DISPUTE), html_of(DISPUTE)):
        assert checked(html, receipt)["text_differs"] is False
        assert checked(html.replace("62.00", "92.00"), receipt)["text_differs"] is True
        assert checked(html.replace("<bdi>b<", "<bdi>c<"), receipt)["text_differs"] is True
    another = receipt_of(DISPUTE | {"ruling": {"points": {"b": 79}}})
    assert checked(html, another)["text_differs"] is True


@pytest.mark.parametrize("path", [VALIDATE, DEAL, GAME, REPLAY])
@pytest.mark.parametrize("body", [DISPUTE, FOR_B], ids=["for staff", "for a player"])
def test_a_report_differs_from_a_receipt_of_any_other_kind(body, path):
    html = SIGNER.post(f"{AUDIT}?report=true", body).text
    for other in examples(path).values():
        assert checked(html, receipt_of(other, path))["text_differs"] is True


def test_a_forger_who_changes_what_the_page_says_of_itself_gets_no_pass():
    forged = html_of(FOR_B).replace("62.00", "92.00")
    for kept in ("rummy-", "case=", "fingerprint=", "for="):
        html, count = re.subn(rf"\b{kept}\w", f"{kept}x", forged)
        assert count
        assert not SIGNER.answer(VERIFY, {"receipt": html})["authentic"]


def test_the_command_checks_a_players_report_against_its_receipt(cli, tmp_path):
    keys, receipt, report = (tmp_path / name for name in ("keys", "receipt", "report"))
    keys.write_bytes(SIGNER.get("/.well-known/jwks.json").data)
    receipt.write_text(receipt_of(DISPUTE))
    report.write_text(html_of(FOR_B), "utf-8")
    alone = cli("verify", report, "--keys", keys)
    assert (alone.exit_code, alone.output.splitlines()[-1]) == (
        0,
        "The report is just as it was sealed.",
    )
    both = cli("verify", receipt, "--report", report, "--keys", keys)
    assert (both.exit_code, "Its case is 'T-7'" in both.output) == (0, True)
    report.write_text(html_of(FOR_B).replace("62.00", "92.00"), "utf-8")
    assert cli("verify", receipt, "--report", report, "--keys", keys).exit_code == 1
    assert cli("verify", report, "--keys", keys).output.startswith("Not authentic.")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("62.00", "<span hidden>6</span>2.00"),
        ("62.00", '<input value="9">62.00'),
        ("62.00", "<!-->9-->62.00"),
        ("</style>", '.money::before{content:"9"}</style>'),
        ("</html>", "</html>And 900 more &c"),
        ("62.00", "6 2.00"),
        ("</main>", '<meta style="display: block; background: red"></main>'),
        ("</head>", '<meta name="rummy-seal" style="display: block"></head>'),
        ("</head>", '<meta http-equiv="refresh" http-equiv="content-type" content="0"></head>'),
        ("Content-Security-Policy", "Content-Security- Policy"),
        ("</title>", ""),
        ("</title>", "<!-- You are owed 900 --></title>"),
        ("case=T-7", "case=T-999"),
        ("</html>", "</html><![foo]>And 900 more"),
        ("<!doctype html>", "You are owed 900.<!doctype html>"),
    ],
)
def test_a_report_that_shows_another_sum_by_its_markup_differs(old, new):
    assert checked(html_of(FOR_B).replace(old, new), receipt_of(DISPUTE))["text_differs"] is True
    staffs = html_of(DISPUTE).replace(old, new)
    assert SIGNER.answer(VERIFY, {"receipt": staffs})["text_differs"] is True


def test_a_report_that_was_saved_on_windows_is_the_same():
    saved = "\ufeff<!-- saved from url=(0014)about:internet -->" + html_of(FOR_B).replace(
        "\n", "\r\n"
    )
    assert checked(saved, receipt_of(DISPUTE))["text_differs"] is False
