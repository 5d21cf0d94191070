"""The audit and the screening of files on a Dask cluster."""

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
            eventually(lambda: list(tmp_path.glob(".shared.csv.*.part")))  # One part is back.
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
