"""From a ticket to the desk: `case`, `--config`, and rows that are pasted."""

import json

import pytest

import service
from service.config import read_toml
from tests.support.bulk import CASES, rows_in
from tests.support.client import AUDIT, Client
from tests.support.tables import as_csv, payout_rows, pool_rows

MONTH = CASES / "whole_month"
READ = "/v1/audits/read"
THEIRS = "round,player,result,points\nr1,a,won,0\nr1,b,packed,30\n"
CONFIG = 'column = {round = "deal_id", result = "outcome"}\npoint-value = 0.5\n'
CONFIG += 'outcome = ["won=winner", "packed=first_drop"]\nrule = {first_drop = 20}\n'


def gist(answer):
    return [answer[name] for name in ("finding", "owed", "unpriced", "remedies", "missing")]


@pytest.mark.slow
def test_each_kind_of_case_in_a_month_gives_the_same_as_a_request(cli, monkeypatch):
    monkeypatch.setenv("RUMMY_VARIANTS_FILE", str(MONTH / "variants.toml"))
    reading = MONTH / "seats.csv", MONTH / "payouts.csv", "--variant", "points=club"
    lines = cli("audit", *reading, "--format", "jsonl", "--workers", 1).stdout.splitlines()
    results = {each["id"]: each for each in map(json.loads, lines)}
    kinds = {
        (case["id"][0], case["bug"], str(results[case["id"]]["missing"][:1])[-60:]): case["id"]
        for case in rows_in(MONTH / "truth.csv")
        if case["bug"] or case["id"][-1] == "0"
    }
    for name in kinds.values():
        request = cli("case", *reading, "--id", name).stdout
        assert gist(service.call("audit", request)) == gist(results[name])


GAME = as_csv(pool_rows({"a": 0, "b": 40}, {"a": 0, "b": 60})) + as_csv(payout_rows(a="180"))


def test_a_deals_id_gives_its_game_with_all_that_is_open(cli, api):
    request = json.loads(cli("case", "-", "--id", "g-2", input=GAME).stdout)
    answer = api.answer(AUDIT, request)
    assert (answer["id"], answer["finding"]) == ("g", "undecidable")
    assert {"state", "hand"} == {each["field"] for each in answer["missing"]}


def test_an_id_must_name_one_case(cli):
    rows = "brand,deal_id,player,outcome,points\n" + "".join(
        f"{brand},d,a,winner,0\n{brand},d,b,first_drop,10\n" for brand in "xy"
    )
    assert "--brand" in cli("case", "-", "--id", "d", input=rows).stderr
    assert cli("case", "-", "--id", "e", input=rows).exit_code == 2
    assert (
        json.loads(cli("case", "-", "--id", "d", "--brand", "y", input=rows).stdout)["brand"] == "y"
    )


@pytest.mark.parametrize(
    ("options", "owed"), [([], "5.00"), (["--rule", "first_drop=10"], "10.00")]
)
def test_a_config_file_holds_options_and_the_command_line_outweighs_it(
    audit, tmp_path, options, owed
):
    (file := tmp_path / "audit.toml").write_text(CONFIG)
    _, [result] = audit(THEIRS, "--config", file, *options)
    assert result["owed"][-1] == {"player": "b", "to": "player", "amount": owed}


@pytest.mark.parametrize("command", ["audit", "fit", "screen"])
def test_a_misspelt_option_in_it_is_refused(cli, tmp_path, command):
    (file := tmp_path / "audit.toml").write_text('colum = ["a=b"]')
    run = cli(command, "-", "--config", file, input=THEIRS)
    assert (run.exit_code, "The nearest is 'column'" in run.stderr) == (2, True)


FROM_PSQL = """\
rummy=# select * from seats;
 deal_id | player | outcome | wild_joker |                     hand                     | points
---------+--------+---------+------------+----------------------------------------------+--------
 d1      | राम     | winner  | 7H         | AH 2H 3H | 5C 6C JK | 9S 9H 9D | KS KH KD KC |      0
 d1      | 太郎   | loser   | 7H         | 4D 5D 6D | 10S JS 7S | 8C 8H 8D | 2C 3S 3D QH|     80
(2 rows)
""".replace("राम     ", "राम    ")


def test_rows_from_psql_keep_the_bars_in_their_hands(api):
    request = api.answer(READ, {"text": FROM_PSQL})["request"]
    [difference] = api.answer(AUDIT, request)["differences"]
    assert (difference["player"], difference["correct"]) == ("太郎", 18)


def test_pasted_rows_are_read_by_the_operators_config():
    client = Client(history_options=read_toml(CONFIG.encode()))
    request = client.answer(READ, {"text": THEIRS.replace(",", "\t")})["request"]
    assert client.answer(AUDIT, request)["owed"][-1]["amount"] == "5.00"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (GAME + GAME.replace("\ng,", "\nh,"), "hold 2 cases"),
        (GAME.partition("\n")[2], "hold 0 cases"),
        (GAME.replace("loser", "lsoer", 1), "line 3, outcome: 'lsoer' is not"),
        (FROM_PSQL.replace(" d1      | 太郎", "d1 | 太郎"), "not in line with its header"),
    ],
)
def test_rows_that_are_not_one_case_say_why(api, text, said):
    response = api.post(READ, {"text": text})
    assert (response.status_code, said in response.json["detail"]) == (422, True), response.text
