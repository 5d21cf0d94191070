"""The audit of files on a Dask cluster."""

import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.bulk import LINE
from tests.support.contract import ROOT
from tests.support.server import COMMAND, PATIENCE, eventually


@pytest.mark.server
def test_a_cluster_gives_a_local_runs_results_though_a_worker_is_killed_midway(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, dask = f"tcp://127.0.0.1:{port}", [sys.executable, "-m", "dask"]
    (days := tmp_path / "days").mkdir()
    history = (ROOT / "tests" / "cases" / "history.csv").read_text()
    (days / "a.csv").write_text(history * 4)
    (days / "b.jsonl").write_text(LINE * 300 + "broken\n")
    audit = [*COMMAND, "audit", "days", "-o"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    on_loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(process.kill)
            return process

        start(*dask, "scheduler", "--port", str(port), *on_loopback, **quiet)
        worker = [*dask, "worker", address, "--no-nanny", "--nthreads", "1", *on_loopback]
        workers = [
            start(*worker, "--local-directory", tmp_path / "dask", **quiet) for _ in range(2)
        ]
        local = subprocess.run([*audit, "local.csv"], cwd=tmp_path, capture_output=True, text=True)
        run = start(
            *audit, "shared.csv", "--dask", address, cwd=tmp_path, stderr=subprocess.PIPE, text=True
        )
        eventually(lambda: len(list(tmp_path.glob(".shared*/.*.part"))) == 2)  # Both are at work.
        workers[0].kill()
        assert (run.communicate(timeout=4 * PATIENCE)[1], run.returncode) == (local.stderr, 2)
    assert (tmp_path / "shared.csv").read_bytes() == (tmp_path / "local.csv").read_bytes()
    assert not list(tmp_path.glob(".shared*"))


def test_without_the_flag_nothing_needs_dask(tmp_path):
    (tmp_path / "in").write_text(LINE)
    program = "import sys; sys.modules['distributed'] = sys.modules['dask'] = None; " + COMMAND[-1]
    command = [sys.executable, "-c", program, "audit", "in", "-o", "out"]
    assert subprocess.run(command, cwd=tmp_path).returncode == 1
    ran = subprocess.run(
        [*command, "--dask", "tcp://127.0.0.1:1"], cwd=tmp_path, capture_output=True
    )
    assert (ran.returncode, b"[cluster]" in ran.stderr) == (2, True)
