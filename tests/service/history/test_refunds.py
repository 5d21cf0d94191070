"""The refund list and the report on a history: nothing is paid twice, and nothing is guessed."""

import json
import shutil

import pytest

from tests.support import disputes
from tests.support.bulk import CASES, rows_in, sheet, sums_in
from tests.support.client import AUDIT
from tests.support.contract import examples
from tests.support.reports import said_in

HAND = "3H 4H 5H | 5C 6C 7C QD | 2D 2C 2H | 8D 5C KS"  # 23 points, with queens wild.
HEADER = ["id", "player", "at", "wild_joker", "hand", "role", "points", "point_value"]
ROW = ["t1", "asha", "2026-11-01 10:00", "Q", HAND, "loser", 80, "0.50"]


def changed(**cells):
    return list((dict(zip(HEADER, ROW, strict=True)) | cells).values())


def test_a_row_names_the_player_the_sum_the_case_and_the_reason(refunds):
    result, [row] = refunds(data=sheet([HEADER, ROW]))
    assert list(row.values())[:6] == ["asha", "refund", "28.50", "57", "t1", "2026-11-01 10:00"]
    assert list(row) == [
        "player",
        "kind",
        "amount",
        "points",
        "id",
        "at",
        "reason",
        "currency",
        "at_least",
        "at_most",
        "brand",
        "refund_id",
    ]
    assert row["reason"].startswith("The platform charged the player 80 points instead of 23.")
    assert result.stdout.endswith('"asha","2026-11-01 10:00","","","","",""\n')


@pytest.mark.parametrize(
    "body",
    [
        *examples(AUDIT).values(),
        *(case["request"] for case in disputes.CASES if case["route"] == AUDIT),
    ],
)
def test_the_list_holds_just_the_sums_of_the_services_answer(refunds, api, body):
    answer, kinds = api.answer(AUDIT, body), {"player": "refund", "platform": "clawback"}
    expected = [
        *((each["player"], kinds[each["to"]], each["amount"]) for each in answer["owed"]),
        *((each["player"], "remedy", each["amount"]) for each in answer["remedies"]),
        *((each["player"], "unpriced", "") for each in answer["unpriced"]),
    ]
    _, listed = refunds(data=json.dumps(body | {"at": 1_800_000_000}))
    assert [(row["player"] or None, row["kind"], row["amount"]) for row in listed] == expected
    assert all(row["at"] == "1800000000" and row["reason"] for row in listed)


def test_a_repeated_row_or_request_counts_once_however_it_is_laid_out(refunds, tmp_path):
    request = examples(AUDIT)["deal"] | {"id": 7}
    (month := tmp_path / "month").mkdir()
    (month / "a.csv").write_text(sheet([HEADER, ROW, ROW]))
    (month / "b.csv").write_text(sheet([HEADER[::-1], ROW[::-1]], ";"))
    (month / "c.jsonl").write_text(json.dumps(request))
    (month / "d.json").write_text(json.dumps([request], indent=1, sort_keys=True))
    result, listed = refunds(month)
    assert (sums_in(listed)["asha refund"], sums_in(listed)["c refund"]) == ("28.50", "5.00")
    assert "Counted once: 3 repeated rows." in result.stderr


def test_rows_with_no_id_or_of_another_player_are_each_counted(refunds):
    rows = [changed(id=""), changed(id=""), ROW, changed(at="later"), changed(player="b")]
    result, listed = refunds(data=sheet([HEADER, *rows]))
    assert sums_in(listed) == {"asha refund": "85.50", "b refund": "28.50"}
    assert "Counted once: 1 repeated row." in result.stderr


@pytest.mark.parametrize("subject", ["hand", "deal", "game"])
def test_requests_of_one_case_with_two_rulings_are_neither_paid(refunds, subject):
    request = examples(AUDIT)[subject] | {"id": "t1"}
    other = request | {"ruling": {"payouts": {}} if subject == "game" else {"winner": "a"}}
    again = request | {"at": "later", "note": "Exported again."}
    once = refunds(data=json.dumps(request))[1]
    assert refunds(data="\n".join(map(json.dumps, [request, again])))[1] == once
    result, listed = refunds(data="\n".join(map(json.dumps, [request, other])))
    assert (listed, "0 undecidable, 2 unreadable" in result.stderr) == ([], True)


def test_sums_in_two_currencies_are_never_added(cli, tmp_path):
    page, listed = tmp_path / "r.html", tmp_path / "r.csv"
    rows = [[*changed(id=code), code] for code in ("INR", "CHIPS")]
    options = ["--report", page, "--refunds", listed, "--workers", 1]
    result = cli("audit", "-", *options, input=sheet([[*HEADER, "currency"], *rows]))
    assert [row["currency"] for row in rows_in(listed)] == ["INR", "CHIPS"]
    for said in (result.stderr, said_in(page.read_text())):
        assert "Owed to players: 28.50 CHIPS and 28.50 INR." in said
        assert "57.00" not in said


def test_a_repeated_file_counts_once_though_its_rows_have_no_id(refunds, tmp_path):
    (first := tmp_path / "may.csv").write_text(sheet([HEADER[1:], ROW[1:]]))
    result, listed = refunds(first, first, shutil.copy(first, tmp_path / "may (1).csv"))
    assert (sums_in(listed), "2 repeated files" in result.stderr) == (
        {"asha refund": "28.50"},
        True,
    )


def test_a_point_value_prices_only_what_has_none_and_could_have_one(refunds):
    header = [*HEADER, "variant"]
    rows = [[*changed(player="own"), ""], [*changed(player="none", point_value=""), ""]]
    rows.append([*changed(player="pool", point_value=""), "pool_101"])
    assert sums_in(refunds(data=sheet([header, *rows]))[1])["none unpriced"] == ""
    _, listed = refunds("--point-value", "2", data=sheet([header, *rows]))
    assert sums_in(listed) == {"own refund": "28.50", "none refund": "114.00", "pool unpriced": ""}
    deal = {"deal": disputes.DEAL | {"point_value": None}, "ruling": {"points": {"b": 20}}}
    assert sums_in(refunds("--point-value", "2", data=json.dumps(deal))[1])["b refund"] == "4.00"


@pytest.mark.parametrize(
    ("points", "finding", "sums"),
    [(23, "undecidable", {}), (80, "undecidable", {}), (30, "overturned", {"asha unpriced": ""})],
)
def test_a_blank_role_makes_nobody_a_debtor(refunds, points, finding, sums):
    result, listed = refunds(data=sheet([HEADER, changed(role="", points=points)]))
    assert (f"1 {finding}" in result.stderr, sums_in(listed)) == (True, sums)


NO_RUN = "AS 2S 5S | 6H 10H JH | KD JD 10C | AC 4C 9C KC"


@pytest.mark.parametrize(
    ("cells", "sums"),
    [
        ({"points": 0}, {"asha unpriced": ""}),
        ({"points": 1}, {"asha unpriced": ""}),
        ({"points": 60, "hand": NO_RUN}, {"asha clawback": "10.00"}),
    ],
    ids=["let win", "charged a point", "the cap in either role"],
)
def test_a_blank_role_has_a_sum_only_where_the_role_cannot_change_it(refunds, cells, sums):
    assert sums_in(refunds(data=sheet([HEADER, changed(role="", **cells)]))[1]) == sums


@pytest.mark.parametrize("name", ["is_winner", "isWinner", "Won?", "has lost", "game_result"])
def test_a_role_in_other_words_makes_nobody_a_debtor(refunds, name):
    data = sheet([[*HEADER[:5], name, *HEADER[6:]], changed(role="0", points=23)])
    result, listed = refunds(data=data)
    assert ("1 undecidable" in result.stderr, listed) == (True, [])
    assert "may say who won" in result.stderr
    data = data.replace(",23,", ",80,")
    assert refunds(data=data)[0].exit_code == 1
    assert refunds("--column", f"{name}=", data=data)[0].exit_code == 0


def test_text_in_the_list_cannot_become_a_formula_and_a_missing_player_is_said(refunds):
    rows = [changed(id="=1+1", player="@x", at="-2+3"), changed(player="")]
    result, [first, _] = refunds(data=sheet([HEADER, *rows]))
    assert (first["id"], first["player"], first["at"]) == ("'=1+1", "'@x", "'-2+3")
    assert "The refund list has 1 row with no player." in result.stderr


@pytest.mark.parametrize(
    "options",
    [
        "--refunds in.csv",
        "--refunds out.csv -o out.csv",
        "--refunds out.xlsx",
        "--point-value 1,000",
        "--point-value -1",
        "--rake-percent 101",
        "--outcome won=victor",
    ],
)
def test_a_bad_option_is_refused_before_anything_is_written(cli, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text(data := sheet([HEADER, ROW]))
    assert cli("audit", "in.csv", *options.split()).exit_code == 2
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {"in.csv": data}


@pytest.mark.slow
def test_the_report_leads_with_the_house_rule_that_explains_most(cli, tmp_path):
    cli("audit", CASES / "history.csv", "--workers", 2, "--report", page := tmp_path / "r.html")
    lead, _, rest = said_in(page.read_text()).partition("The rules used")
    assert "The commonest finding: Another house rule (What a hand with no pure sequence" in lead
    assert ("in 750 of the rulings" in lead, "no_pure_sequence" in lead) == (True, False)
    assert 'no_pure_sequence = "card_total"' in rest
    assert rest.startswith(" points: 3,000")


def test_the_report_has_totals_by_cause_by_day_and_by_player(cli, tmp_path):
    rows = [
        ROW,
        changed(id="t2", at=1_793_613_600, points=33),
        changed(player="<b>", at="", points=3),
    ]
    page, listed = tmp_path / "r.html", tmp_path / "r.csv"
    options = ["--rule", "min_loss=3", "--report", page, "--refunds", listed, "--workers", 1]
    cli("audit", "-", *options, input=sheet([HEADER, *rows]))
    said = said_in(page.read_text())
    for part in (
        "points, with min_loss = 3: 3",
        "costs less 1 57 28.50 Jokers counted as points 1 10 5.00",
        "Losing hands counted wrongly 1 20 10.00",
        "The full count charged for a hand that costs less In points, on 2026-11-01. For example",
        "No date 1 20 10.00 2026-11-01 1 57 28.50 2026-11-02 1 10 5.00",
        "asha 67 33.50 <b> -20 10.00",
    ):
        assert part in said
    assert len(rows_in(listed)) == 3


@pytest.mark.slow
@pytest.mark.parametrize("name", ["history.csv", "seats.csv"])
def test_a_table_of_results_has_the_findings_of_the_full_answers(cli, tmp_path, name):
    for written in ("out.csv", "out.jsonl"):
        cli("audit", CASES / name, "--workers", 2, "-o", tmp_path / written)
    answers = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    for row, answer in zip(rows_in(tmp_path / "out.csv"), answers, strict=True):
        assert row["finding"] == answer["finding"]
        said = answer["explanation"][: 1 if row["finding"] == "upheld" else None]
        assert row["explanation"].startswith(" ".join(said))
