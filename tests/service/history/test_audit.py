import csv
import json
import os
import pty
import re
import subprocess
import termios
from contextlib import suppress

import pytest

from service.limits import MAX_BODY_BYTES
from tests.support import bulk
from tests.support.bulk import codes
from tests.support.client import AUDIT, SHOW, SPOILT, VALID
from tests.support.contract import examples
from tests.support.server import COMMAND

HAND = " | ".join(SHOW)
HEADER = ["id", "hand", "wild_joker", "role", "valid", "points", "point_value"]
ROWS = [
    ["t1", HAND, "7H", "declarer", "true", "0", "0.50"],
    ["t2", " | ".join(SPOILT["groups"]), "10♥", "declarer", "true", "0", "0.50"],
    ["t3", HAND, "none", "loser", "", "80", "0.50"],
]
SUMMARY = """3 rulings: 1 upheld, 2 overturned, 0 undecidable, 0 unreadable.
Points charged: 78 too many, and 80 too few.
Owed to players: 39.00. Owed to the platform: 40.00.
What was paid or taken in money was not tested in 2 rulings.
Not priced in full: 1 ruling.
Wrong shows accepted: 1 ruling, 80 points too few, 40.00 to the platform, 1 not priced in full.
  In points.
  For example, Line N, id 't2'. The platform ruled the hand valid, but it is not. By the \
platform's ruling the player pays nothing, and by the rules pays 40.00. So the player owes 40.00.
The full count charged for a hand that costs less: 1 ruling, 78 points too many, 39.00 to players.
  In points.
  For example, Line N, id 't3'. The platform charged the player 80 points instead of 2. By the \
platform's ruling the player pays 40.00, and by the rules pays 1.00. So the player is owed 39.00.
For engineers:
  Why sums are not priced: 1 winnings_unknown.
  No single house rule explains 1 of the 2 overturned.
  To see if other rules would uphold more on the whole, run: rummy-referee fit
"""


def sheet(rows=(HEADER, *ROWS), **style):
    return bulk.sheet(rows, **style)


def test_json_lines_get_the_services_answers_and_a_bad_line_stops_nothing(audit, api):
    requests = list(examples(AUDIT).values())
    lines = [
        b"title",
        *(json.dumps(each).encode() for each in requests),
        b"",
        b'{"id": 5}',
        b'{"\xff": 1}',
    ]
    result, results = audit(b"\r\n".join([*lines, b"x" * (2 * MAX_BODY_BYTES + 5), lines[1]]))
    assert results[1:5] == [
        {"line": 2 + at} | api.answer(AUDIT, each) for at, each in enumerate(requests)
    ]
    assert codes([results[0], *results[5:]]) == [
        (1, "broken_json"),
        (7, "required"),
        (8, "broken_text"),
        (9, "too_large"),
        (10, "overturned"),
    ]
    assert (results[5]["id"], result.exit_code) == (5, 2)
    assert "Line 7: ruling: This field is required." in result.stderr


def test_results_keep_their_order_across_processes(cli, tmp_path):
    file = tmp_path / "day.jsonl"
    lines = [{"id": at, "hand": VALID, "ruling": {"valid": at >= 250}} for at in range(2500)]
    file.write_text("\n".join(map(json.dumps, lines)))
    run = subprocess.run(
        [*COMMAND, "audit", file, "--workers", "2"], capture_output=True, text=True
    )
    assert [json.loads(line)["id"] for line in run.stdout.splitlines()] == list(range(2500))
    assert run.stderr.startswith("2500 rulings: 2250 upheld, 250 overturned")


@pytest.mark.parametrize(
    "data",
    [
        sheet().encode(),
        sheet(end="\r\n").encode("utf-8-sig"),
        sheet(end="\r").encode(),
        sheet(delimiter="\t", end="\r\n").encode("utf-16"),
        sheet().encode("utf-16-le"),
        ("sep=;\n" + sheet(delimiter=";").replace("0.50", "0,50")).encode(),
        sheet(
            [["Rulings, 25 December"], [], HEADER, ROWS[0], [""] * 7, [], HEADER, *ROWS[1:]]
        ).encode(),
        sheet([[f" {name.upper().replace('_', ' ')}" for name in HEADER], *ROWS])
        .replace("true", "Yes")
        .encode(),
        sheet([["", *row, ""] for row in (HEADER, *ROWS)]).replace(",80,", ",80.00,").encode(),
        sheet([[*HEADER, "note"], *([*row, 'two\n"lines"'] for row in ROWS)]).encode(),
    ],
    ids=[
        "plain",
        "BOM",
        "CR",
        "UTF-16",
        "no BOM",
        "semicolons",
        "title",
        "case",
        "margins",
        "multi-line",
    ],
)
def test_a_csv_reads_the_same_however_it_was_saved(audit, data):
    result, results = audit(data)
    assert [(each["id"], each["finding"]) for each in results] == [
        ("t1", "upheld"),
        ("t2", "overturned"),
        ("t3", "overturned"),
    ]
    assert (re.sub(r"Line \d+", "Line N", result.stderr), result.exit_code) == (SUMMARY, 1)


def test_another_encoding_is_named_and_not_guessed(audit):
    data = sheet([HEADER, ["José", *ROWS[0][1:]]]).encode("cp1252")
    assert codes(audit(data)[1]) == [(2, "broken_text")]
    result, [only] = audit(data, "--encoding", "cp1252")
    assert (only["id"], result.exit_code) == ("José", 0)


def test_a_column_may_be_a_setting_and_others_are_named_as_not_read(audit):
    result, [only] = audit(sheet([[*HEADER, "Auto Arrange", "table"], [*ROWS[1], "yes", "12"]]))
    assert only["finding"] == "upheld"
    assert "Columns not read: 'table'." in result.stderr


@pytest.mark.parametrize(
    ("row", "code"),
    [
        (f"t,{HAND},,,true,0,", "required"),
        (f"t,{HAND},7H,,maybe,0,", "wrong_type"),
        (f"t,{HAND},7H,,true,12.9,", "wrong_type"),
        (f"t,{HAND},7H,,true,0,0,50", "too_long"),
        (f't,{HAND},7H,,true,0,"1,000"', "ambiguous_number"),
        (f't,"{HAND},7H,,true,0,', "broken_csv"),
    ],
)
def test_a_bad_row_is_reported_by_its_line_and_takes_no_other_with_it(audit, row, code):
    good = sheet([ROWS[0], ["another", *ROWS[0][1:]]])
    _, results = audit(sheet([HEADER]) + row + "\n" + good + f'last,"{HAND}",7H,declarer,true,0,')
    assert codes(results) == [(2, code), (3, "upheld"), (4, "upheld"), (5, "upheld")]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (b"PK\x03\x04", "Save it as CSV"),
        (b"a,b\n1,2\n", "whose header has"),
        (b"hand,points,auto_arange\nAS,0,yes\n", "meant to be auto_arrange"),
        (b"hand,points,Points\n", "twice"),
        (b"hand,points\n", "no ruling"),
        (b"hand,points,status\nAS,0,winner\nAS,2,Loser\n", "meant to be role"),
        (b"deal_id,player,hand,points,status\n1,a,AS,2,first drop\n", "meant to be outcome"),
        (b"hand,points,mode\nAS,0,cash\nAS,2,Pool 101\n", "meant to be variant"),
        (b"hand,points,mode\nAS,2,101 pool\n", "meant to be variant"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(audit, data, said):
    result, results = audit(data)
    assert (result.exit_code, results, said in result.stderr) == (2, [], True)


def test_text_in_a_csv_of_results_cannot_become_a_formula(cli, tmp_path):
    ids = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "a,=1"]
    requests = [{"id": each, "hand": VALID, "ruling": {"valid": True}} for each in ids] + [
        {"=cmd": 1}
    ]
    out = tmp_path / "out.csv"
    cli(
        "audit",
        "-",
        "--format",
        "csv",
        "-o",
        out,
        "--workers",
        "1",
        input="\n".join(map(json.dumps, requests)),
    )
    rows = list(csv.DictReader(out.read_text("utf-8-sig").splitlines()))
    assert [row["id"] for row in rows[:-1]] == [*("'" + each for each in ids[:-1]), "a,=1"]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row.values())


def test_the_results_never_overwrite_the_input(cli, tmp_path):
    file = tmp_path / "day.csv"
    file.write_text(sheet(), "utf-8")
    assert (cli("audit", file, "-o", file).exit_code, file.read_text("utf-8")) == (2, sheet())


def test_a_terminal_gets_a_progress_bar(tmp_path):
    file = tmp_path / "day.csv"
    file.write_text(sheet(), "utf-8")
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    subprocess.run([*COMMAND, "audit", file], stdout=subprocess.DEVNULL, stderr=terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as output:
        while chunk := output.read(1024):
            shown += chunk
    assert b"%|" in shown


def test_a_column_whose_values_could_not_matter_does_not_stop_the_run(cli, tmp_path):
    (file := tmp_path / "rulings.csv").write_text(
        "wild_joker,hand,valid,sequence_of_four,leave_penalties,mode,deck,knock_limits\n"
        "7H,AH 2H 3H | 5C 6C JK | 9S 9H 9D | KS KH KD KC,no,yes,harsh,Points,blue,5\n"
    )
    ran = cli("audit", file, "--workers", 1)
    assert ran.exit_code == 0
    assert "leave_penalties" in ran.stderr


def test_the_report_is_one_page_with_charts_in_which_text_stays_text(cli, tmp_path):
    rows = [HEADER, ROWS[0], ["<script>alert(1)</script>", *ROWS[1][1:]], ROWS[2]]
    cli("audit", "-", "--workers", 1, "--report", tmp_path / "r.html", input=sheet(rows))
    page = (tmp_path / "r.html").read_text()
    assert "1 of 3 rulings are upheld" in page
    assert "&lt;script&gt;" in page
    assert re.findall(r'<rect height="1" width="(.*?)"', page)[:2] == ["33.33", "66.67"]
    assert not re.search(r"<script|src=|href=|url\(", page)
