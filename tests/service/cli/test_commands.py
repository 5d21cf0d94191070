import json
import subprocess
import sys

import pytest

from service import create_app
from tests.support.client import SHOW, SPOILT, VALID, VALIDATE, Client

HAND = " | ".join(SHOW)


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ([HAND, "--wild", "7H"], 0, "impure sequence, as 5C 6C 7C"),
        ([*" ".join(SHOW).split(), "4S", "--wild", "none"], 0, "discarded"),
        ([HAND, "--wild", "2", "--rule", "wild_as_natural=no"], 1, "costs 80 points"),
        ([HAND, "--wild", "7", "--variant", "two_joker", "--second-wild", "none"], 0, "Valid."),
        (
            ["3H 4H", "--variant", "basic", "--no-discard", "--table-melds", "5H 6H 7H"],
            0,
            "laid off",
        ),
        ([HAND], 2, "--wild is required"),
        ([HAND + "X", "--wild", "7"], 2, "text: 'KCX' is not a card"),
        ([HAND, "--wild", "7", "--rule", "deks=3"], 2, "nearest is 'decks'"),
        ([HAND, "--wild", "7", "--rule", "decks"], 2, "NAME=VALUE"),
    ],
)
def test_check_tells_valid_invalid_and_bad_input_apart(cli, arguments, status, said):
    result = cli("check", *arguments)
    assert (result.exit_code, said in result.output) == (status, True), result.output


def test_check_as_json_is_the_services_answer(cli, api):
    result = cli("check", "|".join(SPOILT["groups"]), "--wild", "10H", "--json")
    assert json.loads(result.stdout) == api.answer(VALIDATE, SPOILT)
    assert json.loads(cli("check", "AH", "--wild", "7", "--json").stdout)["status"] == 422


def test_serve_stops_on_a_mistake_with_one_line(cli):
    result = cli("serve", env={"RUMMY_API_KEYS": ""})
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert "HOST:PORT" in cli("serve", "--bind", "8000").stderr


@pytest.mark.parametrize("bind", ["0.0.0.0:0", "[::]:0", "192.0.2.1:80", "localhost.example:80"])
def test_with_no_keys_the_service_does_not_listen_beyond_loopback(cli, bind, monkeypatch):
    started = []
    monkeypatch.setattr("service.server.master.Server.run", lambda self: started.append(self))
    refused = cli("serve", "--bind", bind)
    assert (refused.exit_code, "RUMMY_API_KEYS" in refused.stderr, started) == (2, True, [])
    for env in ({"RUMMY_API_KEYS": "key"}, {"RUMMY_ALLOW_ANONYMOUS": "true"}):
        assert cli("serve", "--bind", bind, env=env).exit_code == 0
    assert len(started) == 2


def test_the_package_runs_as_the_command():
    run = subprocess.run([sys.executable, "-m", "service", "-h"], capture_output=True, text=True)
    assert (run.returncode, run.stdout.startswith("Usage: rummy-referee")) == (0, True)


def test_a_misspelt_setting_stops_a_command_too(cli):
    result = cli("audit", "-", input="{}", env={"RUMMY_CURENCY": "INR"})
    assert (result.exit_code, "The nearest is RUMMY_CURRENCY" in result.stderr) == (2, True)


def test_keygen_writes_for_its_owner_alone_and_never_over_anything(cli, tmp_path):
    key, link = tmp_path / "key.pem", tmp_path / "link"
    made = cli("keygen", key)
    pem = key.read_text()
    assert (made.exit_code, key.stat().st_mode & 0o777) == (0, 0o600)
    assert pem.splitlines()[1] not in made.output
    link.symlink_to(tmp_path / "elsewhere")
    assert [cli("keygen", path).exit_code for path in (key, link, tmp_path / "no" / "folder")] == [
        2
    ] * 3
    assert (key.read_text(), link.exists()) == (pem, False)


def test_a_receipt_is_verified_offline_from_the_public_keys(cli, tmp_path, monkeypatch):
    old, new, public, saved = (
        tmp_path / name for name in ("old", "new", "jwks.json", "answer.json")
    )
    cli("keygen", old)
    cli("keygen", new)
    with monkeypatch.context() as patch:
        patch.setenv("RUMMY_SIGNING_KEY_FILE", str(old))
        answer = Client(create_app()).answer(f"{VALIDATE}?receipt=true", VALID)
    saved.write_text(json.dumps(answer), "utf-16")
    public.write_text(cli("jwks", old, new).stdout)

    assert cli("verify", saved, "--keys", public).stdout.endswith("Reproduced.\n")
    as_json = cli("verify", "-", "--keys", public, "--json", input=answer["receipt"] + "\n")
    assert (as_json.exit_code, json.loads(as_json.stdout)["contents"]["answer"]["valid"]) == (
        0,
        True,
    )
    assert cli("verify", saved, "--keys", new).exit_code == 1
    assert cli("verify", saved).exit_code == cli("verify", saved, "--keys", saved).exit_code == 2
