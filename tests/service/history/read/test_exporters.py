"""Files as pandas, Spark, PostgreSQL, MongoDB and spreadsheet libraries write them."""

import io
import json
import zipfile
from decimal import Decimal

import pyarrow
import pytest
from pyarrow import parquet

from service.history.cases import request_of
from tests.support.bulk import CASES, as_parquet, codes, sheet, workbook

EXPORTS = CASES / "exports"
GROUPS = [["3H", "4H", "5H"], ["5C", "6C", "7C", "QD"], ["2D", "2C", "2H"], ["8D", "5C", "KS"]]
HAND = " | ".join(map(" ".join, GROUPS))
ROW = {"wild_joker": "Q", "hand": HAND, "role": "loser", "points": 23}
REQUEST = {"hand": {"wild_joker": "Q", "groups": GROUPS}, "role": "loser", "ruling": {"points": 23}}


@pytest.mark.parametrize(
    ("name", "rulings"),
    [
        ("mongoexport.jsonl", 2),
        ("pandas_nanoseconds.parquet", 2),
        ("pandas_partitioned", 2),
        ("pandas_partitioned/role=loser", 1),
        ("postgres_groups.csv", 4),
        ("postgres_padded.csv", 1),
        ("spark", 2),
        ("spark_decimals", 2),
    ],
)
def test_a_sample_whose_rulings_are_right_is_upheld(cli, name, rulings):
    result = cli("audit", EXPORTS / name, "--workers", 1)
    assert (result.exit_code, f": {rulings} upheld" in result.stderr) == (0, True)


def columns(**more):
    return as_parquet(**{name: [cell] for name, cell in ROW.items()} | more)


def decimal(text):
    return pyarrow.array([Decimal(text)], pyarrow.decimal128(38, 20))


FAR_OFF = pyarrow.array([2**62], pyarrow.timestamp("us", "UTC"))
RIGHT = {
    "a far-off time": columns(made=FAR_OFF),
    "one in a list": columns(made=pyarrow.ListArray.from_arrays([0, 1], FAR_OFF)),
    "nanoseconds in a struct": columns(
        made=pyarrow.StructArray.from_arrays([pyarrow.array([1], pyarrow.timestamp("ns"))], ["at"])
    ),
    "a long duration": columns(took=pyarrow.array([2**62], pyarrow.duration("s"))),
    "decimals": columns(points=decimal("23"), point_value=decimal("0.5"), valid=decimal("0")),
    "padded lists": columns(hand=[[[*group, None][:4] for group in GROUPS]]),
    "decimals as text": sheet([[*ROW, "valid"], ["Q", HAND, "loser", "23.000000000", "0E-18"]]),
    "a flat row": json.dumps(ROW | {"points": 23.0, "note": None, "valid": False}),
    "flat rows in an array": json.dumps([ROW | {"hand": GROUPS}], indent=1),
    "a canonical document": json.dumps(ROW | {"_id": 1, "points": {"$numberInt": "23"}}),
    "a request from MongoDB": json.dumps(
        REQUEST
        | {"_id": {"$oid": "6b"}, "at": {"$date": "2026"}, "point_value": {"$numberDecimal": "1"}}
    ),
    "a padded request": json.dumps(REQUEST).replace('"5H"', '"5H", null'),
    "an empty note": json.dumps(REQUEST | {"note": ""}),
    "a carriage return": workbook([[*ROW], ["Q", HAND.replace(" | ", "_x000D_\n"), "loser", 23]]),
    "a sheet of notes": workbook(
        [["Made in May"], ["by the export job"]], [[*ROW], [*ROW.values()]]
    ),
    "a backslash that is only text": sheet([[*ROW, "note"], [*ROW.values(), 'C:\\ and \\"so\\"']]),
}


@pytest.mark.parametrize("data", RIGHT.values(), ids=RIGHT)
def test_an_exporters_habit_is_read(audit, data):
    result, [only] = audit(data)
    assert (result.exit_code, only["result"]["read_as"]) == (0, "groups")


def test_the_api_takes_an_empty_note_too(api):
    assert "note" not in api.answer("/v1/audits", REQUEST | {"note": ""})


def test_times_and_ids_are_passed_on(cli):
    for name, at in (
        ("mongoexport.jsonl", "2026-12-25T15:17"),
        ("pandas_nanoseconds.parquet", "56789"),
    ):
        said = cli("audit", EXPORTS / name, "--format", "jsonl", "--workers", 1).stdout
        first = json.loads(said.splitlines()[0])
        assert at in first["at"]
        assert first["id"]


@pytest.mark.parametrize("ending", ["parquet", "csv", "jsonl"])
def test_columns_in_the_names_of_folders_are_read(cli, tmp_path, ending):
    row = {
        "wild_joker": "7H",
        "hand": "AS 2S 5S | 6H 10H JH | QD JD 10C | AC 4C 9C QC",
        "points": 60,
    }
    for variant in ("pool%5F61", "__HIVE_DEFAULT_PARTITION__"):
        folder = tmp_path / "all" / f"variant={variant}" / "Kind=loser"
        folder.mkdir(parents=True)
        (folder / "_SUCCESS").touch()
        (folder / f"part-1.{ending}").touch()
        file = folder / f"part-0.{ending}"
        if ending == "parquet":
            parquet.write_table(pyarrow.Table.from_pylist([row]), file)
        else:
            file.write_text(json.dumps(row) if ending == "jsonl" else sheet([row, row.values()]))
    options = ["--column", "kind=role", "--format", "jsonl", "--workers", 1]
    results = map(json.loads, cli("audit", tmp_path / "all", *options).stdout.splitlines())
    assert [each["finding"] for each in results] == ["overturned", "upheld"]


def test_a_formula_is_read_only_if_it_was_calculated(audit):
    stored = (EXPORTS / "uncalculated.xlsx").read_bytes()
    result, _ = audit(stored)
    assert (result.exit_code, "'=20+3', which was never calculated" in result.stderr) == (2, True)
    with (
        zipfile.ZipFile(io.BytesIO(stored)) as old,
        zipfile.ZipFile(saved := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b' fullCalcOnLoad="1"', b""))
    assert audit(saved.getvalue())[1][0]["differences"][0]["ruled"] == 0


def test_a_sheet_that_is_not_read_fails_the_run_until_it_is_named(audit):
    book = (EXPORTS / "three_sheets.xlsx").read_bytes()
    result, results = audit(book)
    assert codes(results) == [(2, "upheld"), (0, "unknown_format"), (0, "unknown_format")]
    assert (result.exit_code, "The sheet 'Feb (cont)' is not read" in result.stderr) == (2, True)
    _, results = audit(book, "--column", "points charged=points", "--skip-sheet", "Feb (cont)")
    assert codes(results) == [(2, "upheld"), (2, "overturned")]


MYSQL = "wild_joker,groups,role,points,variant,note\nQ,{},loser,23,\\N,one\\\ntwo\n".format(
    "\\,".join(map(" ".join, GROUPS))
)


@pytest.mark.parametrize("data", [MYSQL, next((EXPORTS / "spark_csv").glob("*.csv")).read_text()])
def test_backslashes_are_named_with_the_way_out_and_then_read(audit, data):
    result, _ = audit(data)
    assert (result.exit_code, "say so with --backslash" in result.stderr) == (2, True)
    assert audit(data, "--backslash")[0].exit_code == 0


def test_a_failure_on_one_line_stays_on_it(audit, monkeypatch):
    def failing(item, *given, request_of=request_of):
        return 1 / 0 if item.number == 2 else request_of(item, *given)

    monkeypatch.setattr("service.history.audit.request_of", failing)
    result, results = audit((json.dumps(REQUEST) + "\n") * 3)
    assert (result.exit_code, codes(results)[1:]) == (2, [(2, "internal_error"), (3, "upheld")])


def test_a_failure_outside_any_line_is_a_run_that_did_not_finish(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("service.history.reading.recognise", lambda *_: 1 / 0)
    result = cli("audit", "-", "--workers", 1, "--refunds", tmp_path / "r.csv", input="x")
    assert (result.exit_code, list(tmp_path.iterdir())) == (3, [])
