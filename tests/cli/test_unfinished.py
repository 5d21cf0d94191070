"""Runs that are cut short or hemmed in, as real processes."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from service.bulk import pool
from service.receipts.keys import create_key_file
from tests.support.client import SHOW, SPOILT, VALID
from tests.support.contract import ROOT
from tests.support.server import COMMAND, PATIENCE, eventually

LINE = json.dumps({"hand": SPOILT, "ruling": {"valid": True}}) + "\n"


def shell(line, folder, *arguments):
    command = ["sh", "-c", line, "sh", *COMMAND, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=PATIENCE)


def children_of(process):
    return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()


@pytest.mark.parametrize("how", ["a killed child", "Ctrl-C", "many Ctrl-Cs", "SIGTERM"])
def test_a_run_that_did_not_finish_says_so_and_keeps_the_old_results(tmp_path, how):
    (tmp_path / "in.jsonl").write_text(LINE * 100_000)
    (out := tmp_path / "out.jsonl").write_text("old")
    command = [*COMMAND, "audit", "in.jsonl", "-o", out, "--report", "r.html", "--workers", "2"]
    with subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as run:
        eventually(lambda: list(tmp_path.glob(".out*")))
        children = children_of(run)
        if how == "a killed child":
            os.kill(int(children[0]), signal.SIGKILL)
        elif how == "SIGTERM":
            run.terminate()
        for _ in range({"Ctrl-C": 1, "many Ctrl-Cs": 50}.get(how, 0)):
            os.killpg(run.pid, signal.SIGINT)
        said = run.communicate(timeout=PATIENCE)[1]
    assert (run.returncode, said.count("\n"), "did not finish" in said) == (3, 1, True)
    assert (out.read_text(), sorted(each.name for each in tmp_path.iterdir())) == (
        "old",
        ["in.jsonl", "out.jsonl"],
    )
    assert not any(Path(f"/proc/{child}").exists() for child in children)


def test_more_workers_than_the_system_allows_are_fewer(tmp_path, monkeypatch):
    (tmp_path / "in").write_text(LINE * 600)
    ran = shell('ulimit -n 48; "$@"', tmp_path, "audit", "in", "--workers", 256)
    assert (ran.returncode, len(ran.stdout.splitlines())) == (1, 600)
    monkeypatch.setattr(pool.sys, "platform", "win32")
    assert pool.most_workers() == 61


def test_appending_to_its_own_input_is_refused(tmp_path):
    (tmp_path / "in").write_text(LINE)
    assert shell('"$@" >>in', tmp_path, "audit", "in").returncode == 2
    assert shell('"$@" <in >>in', tmp_path, "audit", "-").returncode == 2
    assert (tmp_path / "in").read_text() == LINE


def test_a_dash_is_standard_output_and_a_files_ending_is_its_format(tmp_path):
    (tmp_path / "in").write_text(LINE)
    assert json.loads(shell('"$@"', tmp_path, "audit", "in", "-o", "-").stdout)["line"] == 1
    shell('"$@"', tmp_path, "audit", "in", "-o", "x.csv")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["in", "x.csv"]
    assert (tmp_path / "x.csv").read_text("utf-8-sig").startswith('"line","id"')


def test_an_id_cannot_command_the_terminal(cli):
    nasty = "\x1b]0;title\x07\x9b2J\u202e"
    lines = [{"id": nasty, "hand": VALID, "ruling": {"valid": False}}, {"hand": VALID, nasty: 1}]
    said = cli(
        "audit", "-", "--format", "csv", "--workers", 1, input="\n".join(map(json.dumps, lines))
    )
    assert "title" in said.stdout
    assert not set(said.stdout + said.stderr) & set("\x1b\x07\x9b\u202e")


KEPT = ROOT / "tests" / "receipts" / "format-1"


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["check", " | ".join(SHOW), "--wild", "7"], 2),
        (["verify", KEPT / "audit.jws", "--keys", KEPT / "jwks.json"], 2),
        (["jwks", KEPT / "jwks.json"], 2),
        (["audit", "in"], 3),
    ],
)
def test_a_full_disk_is_one_line_and_no_verdict(tmp_path, arguments, status):
    (tmp_path / "in").write_text(LINE)
    ran = shell('"$@" >/dev/full', tmp_path, *arguments)
    assert (ran.returncode, ran.stderr.count("\n"), "No space" in ran.stderr) == (status, 1, True)


def test_a_failed_keygen_leaves_no_file(tmp_path):
    ran = shell('trap "" XFSZ; ulimit -f 0; "$@"', tmp_path, "keygen", "key.pem")
    assert (ran.returncode, list(tmp_path.iterdir())) == (2, [])
    assert create_key_file(tmp_path / "key.pem")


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
