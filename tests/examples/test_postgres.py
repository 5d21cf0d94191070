"""examples/postgres, run as its README says against a PostgreSQL server of the test's own."""

import csv
import os
import pwd
import re
import shutil
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

import pytest

from tests.manual.pages import blocks
from tests.support.contract import ROOT

pytestmark = pytest.mark.server

RECIPE = ROOT / "examples" / "postgres"
[(TRY_IT, _, _)] = blocks(RECIPE / "README.md", "sh")
[(PIPE, _, PIPE_PRINTS)] = blocks(RECIPE / "README.md", "bash")
MARCH = "./refunds.sh 2026-03-01 2026-04-01 out --workers 1"

# sample.sql has the working for each sum.
ODD = 'इक्का\'s "A\\K"'
FROM_SEATS = [
    (ODD, "refund", "28.50", "deal-102"),
    ("p1", "clawback", "25.65", "deal-102"),
    ("p3", "clawback", "4.75", "deal-201"),
    ("p2", "refund", "4.27", "deal-201"),
]
FROM_RECORDS = [
    (ODD, "refund", "40.00", "deal-301"),
    ("p3", "clawback", "36.00", "deal-301"),
    ("p2", "refund", "90.00", "game-4"),
]
_COPIES = count()


def _programs():
    debian = sorted(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3])
    )
    if not (initdb := debian[-1] if debian else shutil.which("initdb")):
        missing = "The recipe's tests need PostgreSQL: install Debian's postgresql package."
        (pytest.fail if os.environ.get("REQUIRE_POSTGRES") == "1" else pytest.skip)(missing)
    return Path(initdb).resolve().parent


def _owner():
    """PostgreSQL refuses to run as root."""
    if os.geteuid():
        return {}
    try:
        user = pwd.getpwnam("postgres")
    except KeyError:
        user = pwd.getpwnam("nobody")
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}


def _run(command, **options):
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)


@pytest.fixture(scope="module")
def postgres():
    """The environment that reaches the server, with the sample loaded as `sample`."""
    programs, owner = _programs(), _owner()
    # Not tmp_path: another user cannot enter it, and a socket's path must be short.
    with tempfile.TemporaryDirectory(prefix="rummy-pg-") as folder:
        if owner:
            os.chown(folder, owner["user"], owner["group"])
        env = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        env |= {"PGHOST": folder, "PGUSER": "referee", "PGDATA": f"{folder}/data", "LC_ALL": "C"}
        env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), str(programs), os.defpath])
        log = Path(folder, "log")

        def do(*command, **user):
            done = _run(command, cwd=folder, env=env, **user)
            assert done.returncode == 0, done.stderr + (log.read_text() if log.exists() else "")

        do("initdb", "--no-sync", "-A", "trust", "-E", "UTF8", "-U", "referee", **owner)
        options = f"-c listen_addresses='' -c fsync=off -c timezone=UTC -k '{folder}'"
        try:
            do("pg_ctl", "start", "--wait", "--log", log, "-o", options, **owner)
            do("createdb", "sample")
            files = ["-f", RECIPE / "schema.sql", "-f", RECIPE / "sample.sql"]
            do("psql", "-Xq", "-v", "ON_ERROR_STOP=1", *files, "sample")
            yield env
        finally:
            if Path(folder, "data", "postmaster.pid").exists():
                do("pg_ctl", "stop", "--wait", "--mode", "immediate", **owner)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RECIPE, tmp_path / "a copy")


@pytest.fixture
def bash(postgres, folder):
    """Runs a script in a copy of the recipe, on a copy of the sample that `sql` may change."""
    env = postgres | {"PGDATABASE": f"copy_{next(_COPIES)}"}
    _run(["createdb", "--template", "sample"], env=env, check=True)

    def run(script, sql=None):
        if sql:
            _run(["psql", "-Xqc", sql], env=env, check=True)
        return _run(["bash", "-c", script], cwd=folder, env=env)

    return run


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def sums_in(path):
    return sorted((row["player"], row["kind"], row["amount"], row["id"]) for row in rows_of(path))


def test_the_readme_leads_to_the_refund_list(bash, folder):
    done = bash("set -e\n" + TRY_IT)
    assert done.returncode == 0, done.stderr
    assert sums_in(folder / "march/refunds.csv") == sorted(FROM_SEATS + FROM_RECORDS)
    assert {row["id"]: row["at"] for row in rows_of(folder / "march/refunds.csv")} == {
        "deal-102": "2026-03-01T00:30:00+05:30",
        "deal-201": "2026-03-09T21:20:00+05:30",
        "deal-301": "2026-03-17T19:20:00+05:30",
        "game-4": "2026-03-24T22:30:00+05:30",
    }
    assert "162.77" in (folder / "march/report.html").read_text("utf-8")
    assert sorted(
        (row["id"], row["finding"]) for row in rows_of(folder / "march/findings.csv")
    ) == [
        ("deal-101", "undecidable"),
        ("deal-102", "overturned"),
        ("deal-201", "overturned"),
        ("deal-202", "undecidable"),
        ("deal-301", "overturned"),
        ("deal-302", "upheld"),
        ("game-4", "overturned"),
    ]


def test_the_readme_shows_that_list():
    text = (RECIPE / "README.md").read_text("utf-8")
    shown = re.findall(r"^\| `(.+)` \| (\w+) \| ([\d.]+) \| (\S+) \|", text, re.M)
    assert shown == FROM_SEATS + FROM_RECORDS


def test_the_pipe_finds_the_faults_that_need_no_log(bash, folder):
    done = bash(PIPE)
    assert done.stdout == PIPE_PRINTS, done.stderr
    assert sums_in(folder / "quick-look.csv") == sorted(FROM_SEATS)


def test_only_the_log_reveals_the_first_drop(bash, folder):
    done = bash(MARCH, sql="UPDATE deals SET has_log = false")
    assert done.returncode == 0, done.stderr
    assert sums_in(folder / "out/refunds.csv") == sorted(FROM_SEATS + FROM_RECORDS[2:])


def test_a_deal_that_loses_its_log_between_the_queries_is_still_audited(bash, folder):
    with (folder / "seats.sql").open("a") as query:
        query.write("\\! psql -Xqc 'UPDATE deals SET has_log = false' && touch changed\n")
    done = bash(MARCH)
    assert done.returncode == 0, done.stderr
    assert (folder / "changed").exists()
    assert sums_in(folder / "out/refunds.csv") == sorted(FROM_SEATS + FROM_RECORDS)


@pytest.mark.parametrize(
    ("period", "sums"),
    [
        pytest.param("2026-03-01 2026-03-10", FROM_SEATS, id="no records"),
        pytest.param("2026-03-10 2026-04-01", FROM_RECORDS, id="no seats"),
    ],
)
def test_either_query_may_find_nothing(bash, folder, period, sums):
    done = bash(f"./refunds.sh {period} out --workers 1")
    assert done.returncode == 0, done.stderr
    assert sums_in(folder / "out/refunds.csv") == sorted(sums)


@pytest.mark.parametrize(
    ("script", "sql", "status", "said"),
    [
        pytest.param(f"PGDATABASE=absent {MARCH}", None, 2, "absent", id="no database"),
        pytest.param(MARCH, "DROP TABLE moves", 3, "moves", id="the second query fails"),
        pytest.param(
            MARCH,
            "UPDATE deals SET wild_joker = '5X' WHERE id = 101",
            2,
            "no refund list",
            id="a deal is unreadable",
        ),
        pytest.param(f"mkdir out; {MARCH}", None, 1, "exists", id="the folder is not new"),
    ],
)
def test_a_failure_leaves_no_refund_list(bash, folder, script, sql, status, said):
    done = bash(script, sql)
    assert done.returncode == status
    assert said in done.stderr
    assert not (folder / "out/refunds.csv").exists()


def test_an_unfinished_audit_leaves_no_refund_list(bash, folder):
    (stub := folder / "rummy-referee").write_text("#!/bin/sh\nexit 3\n")
    stub.chmod(0o755)
    done = bash(f'PATH="$PWD:$PATH" {MARCH}')
    assert done.returncode == 3
    assert "no refund list" in done.stderr
    assert not (folder / "out/refunds.csv").exists()
