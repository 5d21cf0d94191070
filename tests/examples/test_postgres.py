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
MARCH = "./refunds.sh 2026-03-01 2026-04-01 out --workers 1"

# sample.sql has the working for each sum.
ODD = 'इक्का\'s "A\\K"'
SUMS = [
    (ODD, "refund", "28.50", "deal-102"),
    ("p1", "clawback", "25.65", "deal-102"),
    ("p3", "clawback", "4.75", "deal-201"),
    ("p2", "refund", "4.27", "deal-201"),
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
    assert sums_in(folder / "march/refunds.csv") == sorted(SUMS)
    assert {row["id"]: row["at"] for row in rows_of(folder / "march/refunds.csv")} == {
        "deal-102": "2026-03-01 00:30:00+05:30",
        "deal-201": "2026-03-09 21:20:00+05:30",
        "deal-301": "2026-03-17 19:20:00+05:30",
        "game-4": "2026-03-24 22:10:00+05:30",
    }
    assert "162.77" in (folder / "march/report.html").read_text("utf-8")
    assert sorted(
        (row["id"], row["finding"]) for row in rows_of(folder / "march/findings.csv")
    ) == [
        ("deal-101", "upheld"),
        ("deal-102", "overturned"),
        ("deal-201", "overturned"),
        ("deal-202", "upheld"),
        ("deal-301", "overturned"),
        ("game-4", "overturned"),
    ]


def test_the_readme_shows_that_list():
    text = (RECIPE / "README.md").read_text("utf-8")
    shown = re.findall(r"^\| `(.+)` \| (\w+) \| ([\d.]+) \| (\S+) \|", text, re.M)
    assert shown == SUMS


def test_a_month_that_overlaps_a_paid_week_lists_only_the_rest(bash, folder):
    week = "./refunds.sh 2026-03-01 2026-03-10 week --workers 1"
    done = bash(f"{week} && {MARCH} --already-paid week/refunds.csv")
    assert done.returncode == 0, done.stderr
    assert sums_in(folder / "week/refunds.csv") == sorted(SUMS[:4])
    assert sums_in(folder / "out/refunds.csv") == sorted(SUMS[4:])


def test_the_tables_that_psql_prints_are_read_too(bash, folder):
    psql = "PGCLIENTENCODING=UTF8 psql -X -v from=2026-02-01 -v until=2026-03-30"
    audit = "rummy-referee audit - --config audit.toml --refunds list.csv --workers 1"
    done = bash(f"{psql} -f seats.sql -f payouts.sql | {audit}")
    assert done.returncode == 1, done.stderr
    assert sums_in(folder / "list.csv") == sorted(SUMS)


@pytest.mark.parametrize(
    ("script", "sql", "status", "said"),
    [
        pytest.param(f"PGDATABASE=absent {MARCH}", None, 2, "absent", id="no database"),
        pytest.param(MARCH, "DROP TABLE entries", 3, "entries", id="the second query fails"),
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
