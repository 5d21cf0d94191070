"""Each format of a table of hands: it is read rightly, or is unreadable with its cause."""

import gzip
import json

import pyarrow
import pytest

from tests.support.bulk import as_parquet, codes, sheet, workbook
from tests.support.client import SHOW, SPOILT, VALID

LOSING = ["3H 4H 5H", "5C 6C 7C QD", "2D 2C 2H", "8D 5C KS"]  # 23 points, with queens wild.
HAND = " | ".join(LOSING)
HEADER = ["wild_joker", "hand", "role", "points", "point_value"]
ROW = ["Q", HAND, "loser", "80", "0.50"]
REQUEST = {
    "hand": {"wild_joker": "Q", "groups": LOSING},
    "role": "loser",
    "point_value": "0.50",
    "ruling": {"points": 80},
}


def with_cells(**cells):
    row = dict(zip(HEADER, ROW, strict=True)) | cells
    row = {name: cell for name, cell in row.items() if cell is not None}
    return sheet([list(row), list(row.values())])


ORDINARY = {
    "xlsx": workbook([["Rulings"], [], HEADER, ["Q", HAND, "loser", 80, 0.5]]),
    "gzip": gzip.compress(sheet([HEADER, ROW]).encode()),
    "gzip of JSON": gzip.compress(json.dumps(REQUEST).encode()),
    "Parquet": as_parquet(
        wild_joker=["Q"],
        groups=[[group.split() for group in LOSING]],
        role=["loser"],
        points=[80.0],
        point_value=pyarrow.array([0.5], pyarrow.float32()),
        max_score=[None],
    ),
    "an array": json.dumps([REQUEST]),
    "an array over lines": json.dumps([REQUEST], indent=2),
    "one request over lines": json.dumps(REQUEST, indent=2),
    "the same in UTF-16": json.dumps(REQUEST, indent="\t").encode("utf-16-be"),
    "points as a float": json.dumps(REQUEST | {"ruling": {"points": 80.0}}),
    "points as text": json.dumps(REQUEST | {"ruling": {"points": "80"}, "role": "Loser"}),
    "numbered columns": with_cells(
        hand=None, **{f"Group {n}": g for n, g in enumerate([*LOSING, ""])}
    ),
    "those beside the cards": with_cells(
        hand=" ".join(LOSING), **{f"g{n}": g for n, g in enumerate(LOSING)}
    ),
    "a group a line": with_cells(hand="\n".join(LOSING)),
    "commas in hand": with_cells(hand=", ".join(LOSING)),
    "commas in groups": with_cells(hand=None, groups=", ".join(LOSING)),
    "a JSON list": with_cells(hand=json.dumps([group.split() for group in LOSING])),
    "rupees": with_cells(point_value="₹0.50"),
    "Rs.": with_cells(point_value="Rs. 0.50"),
    "flags": with_cells(valid="f", auto_arrange="0.0", loose_jokers="t", tunnela_is_pure="1.0"),
    "floats": with_cells(wild_joker="12.0", points="80.0"),
    "quoted points": with_cells(points='"80"'),
    "a variant's name": with_cells(variant="Points"),
    "near names": with_cells(notes="x", deal="7", hands="3"),
    "nulls of a database": with_cells(max_score="NULL", variant="\\N"),
    "a trimmed note": sheet([[*HEADER, "note"], ROW]),
    "a margin": sheet([HEADER, [*ROW, ""]]),
    "a title outside ASCII": ("निर्णय\n" + sheet([HEADER, ROW])).encode("utf-16-le"),
}


@pytest.mark.parametrize("data", ORDINARY.values(), ids=ORDINARY)
def test_an_ordinary_export_is_read(audit, data):
    result, [only] = audit(data)
    assert (result.exit_code, only["result"]["read_as"]) == (1, "groups")
    assert only["differences"][1]["owed"] == {"to": "player", "amount": "28.50"}
    assert only["ruleset"] == "e3b0c44298fc1c14" or "loose_jokers" in str(data)


@pytest.mark.parametrize(
    ("written", "owed"), [("1,00,000.50", "5700028.50"), ("Rs 1,000/-", "57000.00")]
)
def test_grouped_digits_are_read(audit, written, owed):
    assert audit(with_cells(point_value=written))[1][0]["differences"][1]["owed"]["amount"] == owed


def test_a_winner_is_a_declarer_and_null_in_lower_case_keeps_its_meaning(audit):
    rows = [
        [*HEADER, "max_score", "no_pure_sequence"],
        ["7H", " | ".join(SHOW), "Winner", 0, 1, "", ""],
    ]
    rows.append(
        [
            "none",
            "KS KH KD QS QH QD JS JH JD 10S 10H 10D 2C |",
            "loser",
            122,
            1,
            "null",
            "card_total",
        ]
    )
    assert codes(audit(sheet(rows))[1]) == [(2, "upheld"), (3, "upheld")]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (f"wild_joker,hand,points,role\nQ,{HAND},23\n", "too_short"),
        (f"wild_joker,hand,role,points\nQ,{HAND},loser,2", "cut_off"),
        (
            f"wild_joker,hand,role,points,point_value,note,id\nQ,{HAND},loser,80,1,250.50,,\n",
            "too_long",
        ),
        (f"wild_joker,hand,role,points,point_value,note\nQ,{HAND},loser,80,1,50,\n", "too_long"),
        (f"wild_joker,hand,role,fee,points,note\nQ,{HAND},loser,1,250,23,\n", "too_long"),
        (with_cells(wild_joker="NULL"), "required"),
        (with_cells(group_1="AH 2H 3H"), "contradictory_fields"),
        (workbook([HEADER, ["Q", HAND, "loser", 80, "=1/2"]]), "wrong_type"),
        (json.dumps([REQUEST])[:-30], "broken_json"),
        ('[{"ruling": {"points": 1, "points": 2}}]', "duplicate_key"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_what_would_be_misread_is_unreadable_with_its_cause(audit, data, code):
    result, results = audit(data)
    assert (result.exit_code, [each for _, each in codes(results)]) == (2, [code])
    assert "Owed to players: not known. Owed to the platform: not known." in result.stderr


@pytest.mark.parametrize(
    "pack", [lambda text: text[:-1], lambda text: gzip.compress(text.encode())[:-9]]
)
def test_a_file_that_breaks_off_keeps_what_came_before_and_says_so(audit, pack):
    requests = [REQUEST | {"id": str(hash(str(at)) * 7**99)[:100]} for at in range(400)]
    result, results = audit(pack(json.dumps(requests, indent=1)))
    assert (result.exit_code, results[0]["finding"]) == (2, "overturned")
    assert "cut off" in results[-1]["error"]["detail"]


def test_a_last_line_with_no_end_is_warned_of(audit):
    result, [only] = audit(sheet([HEADER, ROW]).rstrip())
    assert (only["finding"], "no end" in only["warning"]) == ("overturned", True)
    assert "Line 2: The last line has no end" in result.stderr


@pytest.mark.parametrize(("name", "cell"), [("player_role", "L"), ("Result", "loser")])
def test_a_column_that_plainly_holds_the_role_stops_the_run_until_it_is_named(audit, name, cell):
    data = with_cells(role=None, points="23", **{name: cell})
    result, results = audit(data)
    assert (result.exit_code, results) == (2, [])
    assert f"--column {name.lower()}=role" in result.stderr
    assert audit(data.replace(",L\n", ",loser\n"), "--column", f"{name}=role")[0].exit_code == 0
    assert audit(data, "--column", f"{name}=")[0].exit_code == 1


def test_a_joined_file_may_change_the_order_of_its_columns(audit):
    swapped = [[*row[:3], row[4], row[3]] for row in (HEADER, ["Q", HAND, "loser", "23", "2"])]
    assert codes(audit(sheet([HEADER, ROW, *swapped]))[1]) == [(2, "overturned"), (4, "upheld")]


def test_every_sheet_of_a_workbook_is_read(audit):
    _, results = audit(workbook([HEADER, ROW], [["a chart"]], [HEADER, ROW]))
    assert [each.get("sheet") for each in results] == [None, "day 2"]


def test_the_options_are_for_rows_that_do_not_say(audit):
    own = SPOILT | {"variant": "pool_101", "rules": {"auto_arrange": False}}
    lines = [json.dumps({"hand": hand, "ruling": {"valid": True}}) for hand in (SPOILT, own)]
    _, results = audit("\n".join(lines), "--variant", "deals", "--rule", "auto_arrange=yes")
    assert [each["finding"] for each in results] == ["upheld", "overturned"]
    assert results[1]["ruleset"] == "fff1a68a4df3c4e7"
    for bad in (["--variant", "deal"], ["--rule", "ace=high"], ["--column", "a=b"]):
        assert audit(lines[0], *bad)[0].exit_code == 2


def test_a_folder_is_read_whole_and_a_bad_file_in_it_stops_nothing(cli, tmp_path):
    (tmp_path / "a.csv").write_text(sheet([HEADER, ROW]))
    (tmp_path / "b.txt").write_text("Read me")
    (tmp_path / ".hidden").write_text("x")
    (tmp_path / "c").mkdir()
    (tmp_path / "c" / "d.json").write_text(json.dumps([{"hand": VALID, "ruling": {"valid": True}}]))
    for _ in range(2):  # The second run must not read the results of the first.
        result = cli("audit", tmp_path, "-o", tmp_path / "out.jsonl", "--workers", 1)
        results = list(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines()))
        assert codes(results) == [(2, "overturned"), (0, "unknown_format"), (1, "upheld")]
    assert results[2]["file"] == str(tmp_path / "c" / "d.json")
    assert (result.exit_code, "b.txt, line 0: Expected" in result.stderr) == (2, True)


def test_utf_16_may_be_named_without_its_byte_order(audit):
    assert audit(sheet([HEADER, ROW]).encode("utf-16-be"), "--encoding", "utf-16")[0].exit_code == 1
