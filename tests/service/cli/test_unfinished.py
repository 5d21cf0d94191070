"""Runs that are cut short or hemmed in, as real processes."""

import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from service.history import workers
from service.keys import create_key_file
from tests.support.bulk import LINE
from tests.support.client import SHOW
from tests.support.contract import ROOT
from tests.support.server import COMMAND, PATIENCE, eventually
from tests.support.shell import shell


def children_of(process):
    return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()


def is_running(pid):
    with suppress(OSError):
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    return False


@pytest.mark.slow
@pytest.mark.parametrize("how", ["a killed child", "Ctrl-C", "many Ctrl-Cs", "SIGTERM", "SIGHUP"])
def test_a_run_that_did_not_finish_says_so_and_keeps_the_old_results(tmp_path, how):
    (tmp_path / "in.jsonl").write_text(LINE * 100_000)
    (out := tmp_path / "out.jsonl").write_text("old")
    command = [*COMMAND, "audit", "in.jsonl", "-o", out, "--report", "r.html", "--workers", "2"]
    command += ["--refunds", "refunds.csv"]
    with subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as run:
        eventually(lambda: list(tmp_path.glob(".out*")))
        children = children_of(run)
        if how == "a killed child":
            os.kill(int(children[0]), signal.SIGKILL)
        elif how == "SIGTERM":
            run.terminate()
        elif how == "SIGHUP":
            os.killpg(run.pid, signal.SIGHUP)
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
    monkeypatch.setattr(workers.sys, "platform", "win32")
    assert workers.most_workers() == 61


KEPT = ROOT / "tests" / "stored" / "receipts" / "format-1"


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


@pytest.mark.slow
def test_the_workers_of_a_run_that_is_killed_end_too_and_leave_no_rulings_behind(tmp_path):
    (tmp_path / "in.jsonl").write_text(LINE * 30_000)
    (scratch := tmp_path / "scratch").mkdir()
    command = [*COMMAND, "audit", "in.jsonl", "-o", "out.jsonl", "--workers", "2"]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"TMPDIR": str(scratch)}) as run:
        eventually(lambda: list(tmp_path.glob(".out*")))
        children = children_of(run)
        run.kill()
    assert len(children) == 2
    eventually(lambda: not any(map(is_running, children)) and not list(scratch.iterdir()))
