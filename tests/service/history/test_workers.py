"""The audit and the screening of files on a Dask cluster."""

import csv
import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.bulk import CASES, LINE
from tests.support.server import COMMAND, PATIENCE, eventually
from tests.support.simulator import Cheats, History

AUDIT = [*COMMAND, "audit", "days"]


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers, and a way to start more that ends with the test."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, dask = f"tcp://127.0.0.1:{port}", [sys.executable, "-m", "dask"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    on_loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    (days := tmp_path / "days").mkdir()
    (days / "a.csv").write_text((CASES / "history.csv").read_text() * 2)
    (days / "b.jsonl").write_text(LINE * 4000 + "broken\n")
    header, *seats = (CASES / "seats.csv").read_text().splitlines(keepends=True)
    for half in (0, 1):  # Every deal is in both files.
        (days / f"seats{half}.csv").write_text("".join([header, *seats[half::2]]))
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, **options))
            stack.callback(process.kill)
            return process

        def audit_until_midway(*options):
            run = start(*AUDIT, *options, "--dask", address, stderr=subprocess.PIPE, text=True)
            eventually(lambda: list(tmp_path.glob(".shared.csv.*.parts/*")))  # A part is begun.
            return run

        scheduler = start(*dask, "scheduler", "--port", str(port), *on_loopback, **quiet)
        worker = [*dask, "worker", address, "--no-nanny", "--nthreads", "1", *on_loopback]
        workers = [start(*worker, "--local-directory", "dask", **quiet) for _ in range(2)]
        yield scheduler, workers, audit_until_midway, address


def outputs(name):
    return ["-o", f"{name}.csv", "--refunds", f"{name}-refunds.csv"]


@pytest.mark.server
def test_a_cluster_gives_a_local_runs_results_though_a_worker_is_killed_midway(cluster, tmp_path):
    _, workers, audit_until_midway, _ = cluster
    local = subprocess.run(
        [*AUDIT, *outputs("local")], cwd=tmp_path, capture_output=True, text=True
    )
    run = audit_until_midway(*outputs("shared"))
    workers[0].kill()
    assert (run.communicate(timeout=4 * PATIENCE)[1], run.returncode) == (local.stderr, 2)
    for name in ("{}.csv", "{}-refunds.csv"):
        ours, theirs = (tmp_path / name.format(where) for where in ("local", "shared"))
        assert theirs.read_bytes() == ours.read_bytes()
    assert not list(tmp_path.glob(".shared*"))


@pytest.mark.server
def test_a_cluster_gathers_games_and_deals_from_rows_that_lie_in_any_file(cluster, tmp_path):
    month = CASES / "whole_month"
    header, *rows = csv.reader((month / "seats.csv").read_text().splitlines())
    variant, game, outcome = map(header.index, ("variant", "game_id", "outcome"))
    for number, row in enumerate(rows):
        if not row[game] and number % 2:
            row[game] = f"table{number % 7}"  # A deal of Points, with a table on only some rows.
        elif row[game] and row[outcome] != "winner":
            row[variant] = ""  # A game whose variant is on only some rows.
    (files := tmp_path / "month").mkdir()
    for part in range(5):
        with (files / f"{part}.csv").open("w", newline="") as file:
            csv.writer(file).writerows([header, *rows[part::5], *rows[:3]])
    (files / "payouts.csv").write_text((month / "payouts.csv").read_text() + "G9999,u1,5.00\n")
    local, shared = (
        subprocess.run(
            [*COMMAND, "audit", "month", *outputs(name), *where], cwd=tmp_path, capture_output=True
        )
        for name, where in (("local", []), ("shared", ["--dask", cluster[-1]]))
    )
    assert (shared.returncode, shared.stderr) == (1, local.stderr)
    assert b"490 rulings" in shared.stderr
    assert b"Counted once: 15 repeated rows" in shared.stderr
    assert b"such as 'G9999'" in shared.stderr
    for name in ("{}.csv", "{}-refunds.csv"):
        ours, theirs = (tmp_path / name.format(where) for where in ("local", "shared"))
        assert theirs.read_bytes() == ours.read_bytes()


@pytest.mark.server
def test_a_cluster_refuses_two_currency_signs_that_different_workers_read(cluster, tmp_path):
    for name, sign in (("a", "$"), ("b", "Rs.")):
        rows = f"deal_id,player,outcome,amount\n{name},p,first_drop,-{sign}5\n"
        (tmp_path / f"{name}.csv").write_text(rows)
    command = [*COMMAND, "audit", "a.csv", "b.csv", "-o", "out.csv", "--dask", cluster[-1]]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (ran.returncode, "The money has different signs" in ran.stderr) == (2, True)


@pytest.mark.server
def test_a_lost_scheduler_is_a_run_that_did_not_finish(cluster, tmp_path):
    scheduler, _, audit_until_midway, _ = cluster
    run = audit_until_midway(*outputs("shared"))
    scheduler.kill()
    said = run.communicate(timeout=4 * PATIENCE)[1]
    assert (run.returncode, "did not finish" in said, "Traceback" in said) == (3, True, False), said
    assert not list(tmp_path.glob("*shared*"))


@pytest.mark.server
def test_a_cluster_screens_as_a_local_run_does(cluster, tmp_path):
    deals = list(map(json.dumps, History(10, 2200, 100, Cheats(joker=0.5)).records("cluster")))
    (tmp_path / "a.jsonl").write_text("\n".join(deals[:1500]))
    (tmp_path / "b.jsonl").write_text("\n".join(deals[1400:]))
    screen = [*COMMAND, "screen", "a.jsonl", "b.jsonl", "--json"]
    local, shared = (
        subprocess.run([*screen, *where], cwd=tmp_path, capture_output=True, text=True)
        for where in ([], ["--dask", cluster[-1]])
    )
    assert (shared.returncode, shared.stdout, shared.stderr) == (1, local.stdout, local.stderr)
    assert json.loads(shared.stdout)["deals"] == 2200
    assert not list(tmp_path.glob(".screen*"))


def test_without_the_flag_nothing_needs_dask(tmp_path):
    (tmp_path / "in").write_text(LINE)
    program = "import sys; sys.modules['distributed'] = sys.modules['dask'] = None; " + COMMAND[-1]
    command = [sys.executable, "-c", program, "audit", "in", "-o", "out"]
    assert subprocess.run(command, cwd=tmp_path).returncode == 1
    ran = subprocess.run(
        [*command, "--dask", "tcp://127.0.0.1:1"], cwd=tmp_path, capture_output=True
    )
    assert (ran.returncode, b"[cluster]" in ran.stderr) == (2, True)
