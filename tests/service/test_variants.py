"""A house variant whose rules change over time, on every route and command."""

import tomllib

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from service.config import Config, ConfigError, with_house_variants
from service.web.app import build_app
from solver import Refusal
from tests.support.client import AUDIT, BATCH, DEAL, GAME, SPOILT, VERIFY, Client
from tests.support.matches import game

CLUB = """
[club]
[[club.changes]]
from = 2026-11-15T00:00:00+05:30
first_drop = 20
wrong_show = 60
[[club.changes]]
from = 2999-01-01T00:00:00+05:30
first_drop = 25

[strict]
base = "club"
wrong_show = 70

[club_pool]
base = "pool_101"
[[club_pool.changes]]
from = 2026-11-15T00:00:00+05:30
first_drop = 25
"""
SEATS = [{"id": "a", "outcome": "in_play"}, {"id": "b", "outcome": "first_drop"}]
BEFORE, AFTER = "2026-11-14T23:59:59+05:30", "2026-11-14T18:30:00Z"


@pytest.fixture(scope="module")
def club():
    key = Ed25519PrivateKey.generate()
    return Client(variants=with_house_variants(CLUB.encode()), signing_key=key)


@pytest.mark.parametrize(
    ("at", "points"),
    [(BEFORE, 10), (AFTER, 20), (None, 20), (1794680999, 10), ("1794681000000", 20)],
)
@pytest.mark.parametrize("variant", ["club", "strict"])
def test_a_request_goes_by_its_time_or_else_the_present(club, variant, at, points):
    answer = club.answer(DEAL, {"variant": variant, "players": SEATS, "at": at})
    assert answer["players"][1]["points"] == points


def test_a_batchs_time_holds_for_each_hand_that_has_none(club):
    hands = [SPOILT | {"variant": "club"}, SPOILT | {"variant": "club", "at": AFTER}]
    results = club.answer(BATCH, {"hands": hands, "at": BEFORE})["results"]
    assert [each["penalty"] for each in results] == [80, 60]


def test_a_game_goes_by_its_start(club):
    events = [{"type": "deal", "players": SEATS, "at": at} for at in (BEFORE, AFTER)]
    played = game("ab", *events, variant="club_pool")
    assert club.answer(GAME, played)["players"][1]["score"] == 40
    dispute = {"game": played, "at": AFTER, "ruling": {"payouts": {}}}
    assert club.answer(AUDIT, dispute)["result"]["players"][1]["score"] == 40


@pytest.mark.parametrize(
    ("at", "code"), [(None, "required"), ("2026-11-15 10:00", "required"), ("May", "unknown_value")]
)
def test_an_audit_needs_a_time_with_an_offset(club, at, code):
    dispute = {"deal": {"variant": "club", "players": SEATS}, "ruling": {"winner": "a"}, "at": at}
    assert club.refusal(AUDIT, dispute) == ("#/deal/at", code)


def test_a_receipt_holds_the_settings_of_its_time(club):
    deal = {"variant": "club", "players": SEATS, "at": BEFORE}
    receipt = club.answer(f"{DEAL}?receipt=true", deal)["receipt"]
    found = club.answer(VERIFY, {"receipt": receipt})
    assert (found["reproduced"], found["contents"]["rules"]["first_drop"]) == (True, 10)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("first_drop = 20", "needs a time"),
        ('from = 2026-11-15\nformat = "deals"', "another game"),
        ("from = 2026-11-15\nfirst_dorp = 20", "first_drop"),
        ("from = 2026-11-15\n[[v.changes]]\nfrom = 2026-12-01T00:00:00Z", "an offset, or none"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(change, said):
    with pytest.raises(Refusal, match=said):
        with_house_variants(f"[v]\n[[v.changes]]\n{change}".encode())


def test_the_service_does_not_start_if_it_cannot_tell_when_a_change_is():
    variants = with_house_variants(b"[v]\n[[v.changes]]\nfrom = 2026-11-15\nfirst_drop = 20")
    with pytest.raises(ConfigError, match="RUMMY_TIME_ZONE"):
        build_app(Config(variants=variants))


def drops(*times_and_charges):
    return "deal_id,at,player,outcome,points\n" + "".join(
        f"d{n},{at},a,winner,0\nd{n},{at},b,first_drop,{points}\n"
        for n, (at, points) in enumerate(times_and_charges)
    )


@pytest.mark.parametrize(
    ("offset", "options", "findings"),
    [
        ("+05:30", [], ["error", "error"]),
        ("+05:30", ["--time-zone", "Asia/Kolkata"], ["upheld", "upheld"]),
        ("+05:30", ["--time-zone", "+00:00"], ["overturned", "upheld"]),
        ("", [], ["upheld", "upheld"]),
    ],
)
def test_a_time_with_no_offset_needs_a_zone_unless_the_change_has_none(
    audit, monkeypatch, tmp_path, offset, options, findings
):
    (file := tmp_path / "variants.toml").write_text(CLUB.replace("+05:30", offset))
    monkeypatch.setenv("RUMMY_VARIANTS_FILE", str(file))
    rows = drops(("2026-11-14 23:00:00", 10), ("2026-11-15 01:00:00", 20))
    _, results = audit(rows, "--variant", "club", *options)
    assert [each.get("finding", "error") for each in results] == findings


def a_month(charge_on):
    times = [(day, hour) for day in range(1, 31) for hour in (9, 21)]
    return drops(*((f"2026-11-{d:02}T{h:02}:00+05:30", charge_on(d, h)) for d, h in times))


@pytest.mark.parametrize(("old", "new", "day"), [(10, 20, 15), (20, 10, 8), (25, 20, 22)])
def test_fit_prints_a_change_of_rules_with_its_date(cli, tmp_path, monkeypatch, old, new, day):
    history = a_month(lambda d, _: old if d < day else new)
    printed = cli("fit", "-", "--workers", 1, input=history).stdout
    [change] = tomllib.loads(printed)["fitted"]["changes"]
    assert change["from"].isoformat() == f"2026-11-{day:02}T00:00:00+05:30"
    (file := tmp_path / "fitted.toml").write_text(printed)
    monkeypatch.setenv("RUMMY_VARIANTS_FILE", str(file))
    assert cli("audit", "-", "--variant", "fitted", "--workers", 1, input=history).exit_code == 0
    again = cli("fit", "-", "--variant", "fitted", "--workers", 1, input=history).stdout
    assert again == printed


def test_fit_names_the_day_of_a_bug_that_strikes_only_some_rulings_and_makes_no_rule_of_it(cli):
    times = [(day, hour) for day in range(1, 31) for hour in range(6)]
    history = drops(
        *((f"2026-11-{d:02}T{h:02}:00Z", 30 if d > 14 and h % 2 else 10) for d, h in times)
    )
    run = cli("fit", "-", "--workers", 1, input=history)
    assert tomllib.loads(run.stdout) == {"fitted": {"base": "points"}}
    assert "The failures start at about 2026-11-15: 0 of" in run.stderr
