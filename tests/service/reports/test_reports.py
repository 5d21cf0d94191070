"""What a report says, what a player's report must not say, and the check of a held report."""

import json
import re

import pytest
from click.testing import CliRunner

from service.cli import main
from tests.support.client import AUDIT, DEAL, GAME, REPLAY, VERIFY
from tests.support.contract import examples
from tests.support.gin import DEFENCE
from tests.support.gin import deal as gin_deal
from tests.support.reports import SIGNER, html_of, said_in

WINS = "AH 2H 3H | 5C 6C JK | 9S 9H 9D | KS KH KD KC"
A_DEAL = {
    "wild_joker": "7H",
    "point_value": "0.50",
    "players": [
        {"id": "winner-1", "outcome": "show", "groups": WINS},
        {
            "id": "own-2",
            "outcome": "in_play",
            "cards": "4D 5D 6D 10S JS 7S 8C 8H 8D 2C 3S 3D AD",
            "submitted": False,
        },
        {
            "id": "other-3",
            "outcome": "in_play",
            "cards": "QH QH QS QS QC QC QD QD 4H 4H 6S 6S 2D",
            "submitted": False,
        },
    ],
}
DISPUTE = {"deal": A_DEAL, "ruling": {"points": {"own-2": 25, "other-3": 70}}}


def test_a_players_report_goes_from_the_finding_to_the_hand_to_the_sum():
    said = said_in(html_of(DISPUTE | {"player": "own-2"}))
    parts = [
        "You are owed 5.00",
        "charged you 25 points",
        "Your hand",
        "15 points at 0.50 a point",
        "ended",
    ]
    places = [said.index(part) for part in parts]
    assert places == sorted(places)


def test_it_holds_nothing_of_another_loser_and_only_the_fingerprint_of_the_receipt():
    full, own = html_of(DISPUTE), html_of(DISPUTE | {"player": "own-2"})
    for secret in ("other-3", '"QH"', 'class="receipt"'):
        assert secret in full
        assert secret not in own
    assert '"KC"' in own
    assert re.search(r"fingerprint [0-9a-f]{32}", own)
    assert SIGNER.refusal(AUDIT, DISPUTE | {"player": "nobody"})[0] == "#/player"


def test_it_has_the_players_own_turns_with_their_times_and_the_missed_ones():
    record = examples(REPLAY)["show"] | {"first_player": "b"}
    record.pop("toss", None)
    missed = [
        {"player": "b", "move": "miss", "at": 1_800_000_000},
        {"player": "a", "move": "miss", "at": "a's own time"},
    ]
    body = {"replay": record | {"moves": missed + record["moves"]}, "ruling": {"points": {"b": 1}}}
    said = said_in(html_of(body | {"player": "b"}))
    assert "15 January 2027, 08:00:00 UTC" in said
    assert "missed" in said.lower().partition("your turns")[2]
    assert "own time" not in said


def test_rules_are_in_words_and_only_those_that_bore():
    said = said_in(html_of(DISPUTE | {"player": "own-2"}))
    assert not re.search(r"\w_\w|null|Pool|drop", said)
    capped = DISPUTE | {"deal": A_DEAL | {"rules": {"max_score": 12}}, "player": "own-2"}
    assert "The cap on a hand's score: 12" in said_in(html_of(capped))


def test_what_is_owed_follows_from_points_alone():
    owed = SIGNER.answer(AUDIT, DISPUTE)["owed"]
    assert {each["player"]: (each["to"], each["amount"]) for each in owed} == {
        "own-2": ("player", "5.00"),
        "other-3": ("platform", "5.00"),
    }
    said = said_in(html_of(DISPUTE))
    assert all(part in said for part in ("own-2 is owed 5.00", "other-3 owes 5.00", "Settlement"))


def test_a_direction_mark_stays_inside_the_text_that_holds_it():
    turned = json.loads(json.dumps(DISPUTE).replace("own-2", "own\\u202e"))
    for body in (turned, turned | {"player": "own\u202e"}):
        html = html_of(body | {"id": "\u202e1", "note": "\u2069\u202eb"})
        assert not re.search("[\u202a-\u202e]", re.sub("<bdi>[^<\u2069]*</bdi>", "", html))


@pytest.mark.parametrize(
    ("path", "body"),
    [(path, body) for path in (AUDIT, DEAL, GAME, REPLAY) for body in examples(path).values()],
)
def test_every_full_report_verifies_as_it_is_and_not_once_it_is_changed(path, body):
    html = html_of(body, path)
    mailed, tokens = re.subn(
        r"eyJ[\w.-]+", lambda it: "\r\n".join(re.findall(".{1,76}", it[0])), html
    )
    assert tokens == 2
    for text, differs in ((mailed, False), (html.replace("</h2>", "!</h2>", 1), True)):
        answer = SIGNER.answer(VERIFY, {"receipt": text})
        assert (answer["reproduced"], answer["text_differs"]) == (True, differs)
    assert answer["fingerprint"] in html


def test_the_command_takes_a_report_and_warns_of_a_changed_amount(tmp_path):
    keys = tmp_path / "jwks.json"
    keys.write_bytes(SIGNER.get("/.well-known/jwks.json").data)
    for text in (html_of(DISPUTE), SIGNER.post(f"{AUDIT}?receipt=true", DISPUTE).text):
        for held, status in ((text, 0), (text.replace("5.00", "9.00"), 1)):
            done = CliRunner().invoke(main, ["verify", "-", "--keys", str(keys)], input=held)
            assert (done.exit_code, "differs from what was" in done.output) == (status, status)


def test_a_later_engine_still_checks_a_report(monkeypatch):
    html = html_of(DISPUTE)
    for module in ("seals", "stored_receipts"):
        monkeypatch.setattr(f"service.{module}.ENGINE", "9.0.0")
    answer = SIGNER.answer(VERIFY, {"receipt": html})
    assert (answer["engine"], answer["reproduced"], answer["text_differs"]) == (
        "9.0.0",
        True,
        False,
    )


@pytest.mark.parametrize(("held", "is_shown"), [("QH", True), ("4H", False)])
def test_a_knock_is_shown_to_the_defender_only_if_it_won(held, is_shown):
    defender = DEFENCE | {"cards": DEFENCE["cards"].replace("6H", held)}
    body = {"deal": gin_deal(second=defender), "ruling": {"points": {"b": 1}}, "player": "b"}
    assert ('"5D"' in html_of(body)) == is_shown


def test_a_losers_report_does_not_give_the_rake_from_which_the_others_losses_follow():
    raked = DISPUTE | {"deal": A_DEAL | {"rake_percent": "10"}}
    assert "rake of 4.75" in said_in(html_of(raked))
    assert "rake of" not in said_in(html_of(raked | {"player": "own-2"}))
