"""examples/game-server against real gunicorn, run as docs/live-play.md says."""

import doctest
import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

import service
from tests.manual.pages import blocks
from tests.support.contract import ROOT
from tests.support.server import serving

PAGE = ROOT / "docs" / "live-play.md"
SOURCE = (ROOT / "examples" / "game-server" / "server.mjs").read_text("utf-8")


@pytest.fixture(scope="module")
def server(node, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("game")) as running:
        yield running


def run(node, server, *arguments):
    ran = subprocess.run(
        [node, *arguments],
        cwd=ROOT,
        env=os.environ | {"REFEREE_URL": server.url},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def test_bots_play_a_whole_game_of_pool_which_its_audit_upholds(node, server, tmp_path):
    [(command, _, shown)] = blocks(PAGE, "bash")
    printed = run(node, server, *shlex.split(command)[1:], "--save", tmp_path / "game.json")
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed

    dispute = json.loads((tmp_path / "game.json").read_text())
    events = dispute["game"]["events"]
    records = [event["replay"] for event in events if event["type"] == "deal"]
    made = {move["move"] for record in records for move in record["moves"]}
    assert {"draw", "discard", "reshuffle", "show", "submit"} <= made
    assert len(events) > len(records)
    assert all(service.call("replay", record)["settlement"]["final"] for record in records)
    assert not any(record["shuffle"]["server_seed"] in str(server.log) for record in records)

    [(winner, prize)] = dispute["ruling"]["payouts"].items()
    owed = service.call("audit", dispute | {"ruling": {"payouts": {}}})["owed"]
    assert owed == [{"player": winner, "to": "player", "amount": prize}]


@pytest.mark.parametrize(
    ("table", "players"),
    [
        ({"variant": "deals", "entry_fee": "10"}, "abc"),
        ({"variant": "pool_51", "entry_fee": "10", "rules": {"wild_ranks": 2}}, "abcd"),
        ({"variant": "gin", "rules": {"target_score": 30, "gin_opening": "eleventh_card"}}, "ab"),
        ({"variant": "oklahoma_gin", "rules": {"target_score": 30}}, "ab"),
    ],
    ids=lambda value: value["variant"] if isinstance(value, dict) else value,
)
def test_the_same_server_runs_other_games_among_players_who_try_to_cheat(
    node, server, table, players
):
    script = Path(__file__).with_name("other_players.mjs")
    played = json.loads(run(node, server, script, json.dumps(table), json.dumps(list(players))))
    assert played["state"]["status"] == "finished"
    records = [event["replay"] for event in played["game"]["events"]]
    moves = [move for record in records for move in record["moves"]]
    assert len(played["sent"]) > len(moves) > 10
    assert not [m for m in moves if m["move"] == "void" or (m["move"] == "draw" and "card" in m)]
    assert not any(each["shuffle"]["server_seed"] in str(played["sent"]) for each in records)


def test_the_code_in_the_manual_is_the_servers_own():
    shown = [line.strip() for code, *_ in blocks(PAGE, "js") for line in code.splitlines()]
    assert len(shown) > 15
    assert set(shown) <= set(map(str.strip, SOURCE.splitlines()))


def test_the_server_names_no_card_and_no_way_to_win():
    code = re.sub("//.*", "", SOURCE)
    assert not re.search(r"joker|sequence|show|knock|drop|points|pool|hand", code, re.I)
