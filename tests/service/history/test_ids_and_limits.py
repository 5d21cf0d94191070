"""An id comes out as it went in, and a file that is damaged or absurd costs only itself."""

import gzip
import io
import json
import zipfile

import pyarrow
import pytest

from tests.service.history.read.test_exporters import EXPORTS, REQUEST, ROW
from tests.support import disputes
from tests.support.bulk import as_parquet, codes, sheet, workbook
from tests.support.client import AUDIT, REPLAY, without

HEADER, CELLS = [*ROW, "player"], [*ROW.values()]


def in_parquet(players, kind=None, column="player"):
    cells = {name: [value] * len(players) for name, value in ROW.items()}
    return as_parquet(**cells, **{column: pyarrow.array(players, kind)})


def as_copied(*players):
    return "".join(
        "\t".join(map(str, row)) + "\n" for row in [HEADER, *([*CELLS, p] for p in players)]
    )


KEPT = {
    "doubles": (in_parquet([9007199254740123.0, 7.0]), (), ["9007199254740123", "7"]),
    "small floats": (in_parquet([1234567.0], "float32"), (), ["1234567"]),
    "bytes": (in_parquet([b"\x8f\xee", b"\x8f\xef", b"\0\1"]), (), ["8fee", "8fef", "0001"]),
    "spaces in Parquet": (in_parquet(["a", "a "]), (), ["a", "a "]),
    "spaces in JSON": (json.dumps(ROW | {"player": " a"}) + "\n", (), [" a"]),
    "text as bytes": (in_parquet(["राम 7".encode()]), (), ["राम 7"]),
    "an escape in xlsx": ((EXPORTS / "escaped_id.xlsx").read_bytes(), (), ["ace_x2024_pro"]),
    "16 digits in xlsx": (workbook([HEADER, [*CELLS, 10**15 + 7]]), (), [str(10**15 + 7)]),
    "a renamed part": ((EXPORTS / "workbook2.xlsx").read_bytes(), (), ["PLAYER"]),
    "COPY text": (
        (EXPORTS / "postgres_copy.tsv").read_bytes(),
        ["--backslash"],
        ["CORP\\p7", '"Ace" 7', "a\tb"],
    ),
    "Spark's tabs": (as_copied('"a \\"b\\""'), ["--backslash"], ['a "b"']),
    "Spark's line break": (
        sheet([[*HEADER, "note"], [*CELLS, "a", "two\nlines"]], "\t"),
        ["--backslash"],
        ["a"],
    ),
    "a backslash as text": (as_copied("CORP\\tom"), ["--no-backslash"], ["CORP\\tom"]),
    "a backslash that is no escape": (as_copied("CORP\\p7"), (), ["CORP\\p7"]),
    "quotes in CSV": (sheet([HEADER, [*CELLS, '"Ace" 7']]), (), ['"Ace" 7']),
}


@pytest.mark.parametrize(("data", "options", "players"), KEPT.values(), ids=KEPT)
def test_an_id_is_kept(audit, data, options, players):
    _, results = audit(data, *options)
    assert [each["player"] for each in results if "finding" in each] == players


IN_DOUBT = {
    "a large double": in_parquet([2.0**53 + 2]),
    "a large float": in_parquet([2.0**24 + 2], "float32"),
    "a spreadsheet's 15 digits": workbook([HEADER, [*CELLS, 1234567890123450]]),
    "an exponent in CSV": sheet([HEADER, [*CELLS, "1.23457E+15"]]),
    "a float in JSON": json.dumps(ROW | {"player": 2.0**53 + 2}) + "\n",
    "an escape": as_copied("CORP\\\\p7"),
    "a bare quote": as_copied('"Ace" 7'),
}


@pytest.mark.parametrize("data", IN_DOUBT.values(), ids=IN_DOUBT)
def test_an_id_that_may_have_been_changed_is_refused(audit, data):
    result, [only] = audit(data)
    assert (result.exit_code, "player" in only["error"]["detail"]) == (2, True)


@pytest.mark.parametrize("field", ["id", "player"])
def test_ids_past_64_bits_are_not_taken_for_one(audit, field):
    ids = [2**70 + 1, 2**70 + 2]
    _, results = audit("".join(json.dumps(REQUEST | {"id": 1, field: n}) + "\n" for n in ids))
    assert [(int(each[field]), each["finding"]) for each in results] == [(n, "upheld") for n in ids]


def test_the_second_half_of_a_quoted_id_is_no_id(audit):
    result, results = audit(sheet([["id", *ROW], ["x\ny", *CELLS]]))
    assert (result.exit_code, [each for each in results if "finding" in each]) == (2, [])


def test_a_mongodb_uuid_is_its_usual_text(audit):
    _, [only] = audit((EXPORTS / "mongo_uuid.jsonl").read_bytes())
    assert only["id"] == "73ffd264-44b3-4c69-90e8-e7d1dfc035d4"


def with_sheet(change):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook([HEADER, [*CELLS, "a"]]))) as old,
        zipfile.ZipFile(file, "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet2" in name else old.read(name))
    return file.getvalue()


FAR_CELLS = "".join(f'<row r="{n}"><c r="XFD{n}"/></row>' for n in range(3, 999)).encode()
WHOLE = in_parquet(["a"])
NOT_READ = {
    "Parquet": (WHOLE[:4] + b"\xff" * 20 + WHOLE[24:], "cannot be read"),
    "a broken number": (with_sheet(lambda xml: xml.replace(b">23<", b">x<")), "damaged"),
    "broken XML": (with_sheet(lambda xml: xml.replace(b"</sheetData>", b"</")), "damaged"),
    "a far row": ((EXPORTS / "far_row.xlsx").read_bytes(), "past row 1,048,576"),
    "far columns": (
        with_sheet(lambda xml: xml.replace(b"</sheetData>", FAR_CELLS + b"</sheetData>")),
        "past column 1,000",
    ),
    "blank lines": (gzip.compress(b"\n" * 10**7), "blank lines"),
    "gaps between rows": (gzip.compress((sheet([HEADER]) + "\n" * 10**6).encode() * 9), "blank"),
    "gaps in an array": (gzip.compress(b"[\n{\n}," + b"\n" * 10**7), "blank lines"),
    "a huge cell": (in_parquet(["a" * 200_000]), "131,072 characters"),
}


@pytest.mark.parametrize(("data", "said"), NOT_READ.values(), ids=NOT_READ)
def test_one_bad_file_is_named_and_the_other_is_audited(cli, tmp_path, data, said):
    (tmp_path / "bad").write_bytes(data)
    (tmp_path / "good").write_bytes(in_parquet(["b"]))
    result = cli("audit", tmp_path, "--workers", 1, "--format", "jsonl")
    *_, bad, good = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, good["finding"], bad["file"]) == (2, "upheld", str(tmp_path / "bad"))
    assert said in bad["error"]["detail"]


def test_a_huge_cell_in_a_column_that_is_not_read_does_no_harm(audit):
    assert codes(audit(in_parquet(["x" * 200_000], column="raw_log"))[1]) == [(1, "upheld")]


@pytest.mark.parametrize(
    ("version", "action", "status"), [(0, "add", 0), (0, "remove", 2), (10, "add", 2)]
)
def test_a_delta_table_is_read_only_if_every_file_stands(cli, tmp_path, version, action, status):
    (tmp_path / "_delta_log").mkdir()
    (tmp_path / "_delta_log" / f"{version:020}.json").write_text(json.dumps({action: {}}))
    (tmp_path / "part-0.parquet").write_bytes(WHOLE)
    (tmp_path / "day=1_$folder$").touch()
    result = cli("audit", tmp_path, "--workers", 1)
    assert (result.exit_code, "Delta table" in result.stderr) == (status, bool(status))


def test_a_request_from_a_file_is_taken_over_http_with_its_time(api):
    assert api.answer(AUDIT, REQUEST | {"at": "2026-05-01"})["at"] == "2026-05-01"


def test_a_record_needs_no_stock_if_it_has_the_size(api):
    record = without(disputes.RECORD, "stock") | {"stock_size": 60}
    drawn = api.answer(REPLAY, record | {"moves": [disputes.DRAW | {"card": "JC"}]})
    assert (drawn["legal"], drawn["state"]["stock_size"]) == (True, 59)
