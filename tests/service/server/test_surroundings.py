"""Real gunicorn on loopback, with trouble in front of it and around it."""

import gzip
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

from service.limits import MAX_BODY_BYTES, MAX_HEAD_BYTES
from tests.support.client import VALID, VALIDATE
from tests.support.server import COMMAND, PATIENCE, as_sent, eventually, serving, until_closed

REQUEST = as_sent(VALIDATE, VALID)


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("locked"), RUMMY_API_KEYS="the-secret") as running:
        yield running


def probe_often(server, times):
    with server.socket() as client:
        for _ in range(times // 100):
            client.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n" * 100)
            answers = b""
            while answers.count(b'"status":"ok"') < 100:
                answers += (more := client.recv(65536))
                assert more


@pytest.mark.parametrize(
    ("shell", "lines"),
    [('exec "$@" >&-', 100), ('exec "$@" >/dev/full', 100), ('exec "$@" >stalled', 23_000)],
    ids=["closed", "full", "never read"],
)
def test_lines_that_nobody_reads_are_dropped_and_counted(tmp_path, shell, lines):
    os.mkfifo(tmp_path / "stalled")
    with (
        (tmp_path / "stalled").open("r+b", buffering=0),
        serving(tmp_path, through=["sh", "-c", shell, "sh"]) as server,
    ):
        probe_often(server, lines)
        assert server.request(VALIDATE, VALID)[0] == 200
        eventually(lambda: server.metric("rummy_log_lines_dropped_total") >= 100)
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0


def in_own_mounts(*commands):
    prefix = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    if subprocess.run(["sh", "-c", shlex.join([*prefix, "mount -t tmpfs x /dev/shm"])]).returncode:
        pytest.skip("This needs a mount namespace of its own.")
    return [*prefix, "; ".join([*commands, 'exec "$@"']), "sh"]


def test_a_full_dev_shm_costs_no_verdict_and_no_count(tmp_path):
    full = in_own_mounts(
        "mount -t tmpfs -o size=4k x /dev/shm", "head -c 4096 /dev/zero >/dev/shm/x"
    )
    with serving(tmp_path, through=full) as server:
        for restarts in (1, 2):
            assert server.request(VALIDATE, VALID)[0] == 200
            assert (
                server.metric('rummy_verdicts_total{variant="points",verdict="valid"}') == restarts
            )
            # There is no scratch file that anyone could delete.
            assert os.listdir(f"/proc/{server.process.pid}/root/dev/shm") == ["x"]  # noqa: PTH208
            os.kill(server.workers[-1], signal.SIGKILL)
            eventually(lambda restarts=restarts: len(server.workers) > restarts)


def test_with_nowhere_to_write_the_start_fails_in_one_line():
    closed = in_own_mounts("mount -t tmpfs -o ro x /dev/shm", "export TMPDIR=/dev/shm")
    program = "import tempfile; from service.cli import main\n" + (
        "real = tempfile.NamedTemporaryFile\n"  # The checkout may lie in /tmp, so it stays mounted.
        "tempfile.NamedTemporaryFile = lambda dir: real(dir=dir.replace('/tmp', '/dev/shm'))\n"
        "main()"
    )
    command = [*closed, sys.executable, "-c", program, "serve", "--bind", "127.0.0.1:0"]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)


def test_idle_time_is_apart_from_the_time_for_headers_and_body(tmp_path):
    with (
        serving(tmp_path, "--client-timeout", "2", "--idle-timeout", "4") as server,
        server.socket() as client,
    ):
        for pause, part in [
            (0, REQUEST),
            (3, REQUEST[:20]),
            (1.2, REQUEST[20:-9]),
            (1.2, REQUEST[-9:]),
        ]:
            time.sleep(pause)
            client.sendall(part)
        assert until_closed(client).count(b"HTTP/1.1 200") == 2


@pytest.mark.parametrize(
    ("key", "size", "status"), [("wrong", MAX_BODY_BYTES, 401), ("the-secret", 10**7, 413)]
)
@pytest.mark.parametrize("wrap", [bytes, lambda body: iter([body])], ids=["whole", "chunked"])
def test_an_early_refusal_reaches_a_client_that_is_still_sending(locked, key, size, status, wrap):
    with closing(locked.connection()) as connection:
        connection.request("POST", VALIDATE, wrap(b" " * size), {"Authorization": f"Bearer {key}"})
        response = connection.getresponse()
        assert (response.status, json.load(response)["status"]) == (status, status)
        assert response.will_close


@pytest.mark.parametrize("headers", [{"Content-Encoding": "gzip"}, {}])
def test_a_gzip_body_is_refused_by_name(locked, headers):
    with closing(locked.connection()) as connection:
        body = gzip.compress(json.dumps(VALID).encode())
        connection.request("POST", VALIDATE, body, headers | {"Authorization": "Bearer the-secret"})
        response = connection.getresponse()
        assert response.status == 415
        assert "gzip" in json.load(response)["detail"]


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"GET / HTTP/1.1\r\nAuthorization Bearer the-secret\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\nAuthorization Bearer the-secret:\r\n\r\n", 400),
        (b"Authorization: Bearer the-secret\r\n\r\n", 400),
        (b"GET /" + b"x" * 9000 + b" HTTP/1.1\r\n\r\n", 414),
        (b"GET / HTTP/1.1\r\nCookie: " + b"x" * 2 * MAX_HEAD_BYTES + b"\r\n\r\n", 431),
        (b"GET / HTTP/1.1\r\n" + b"A: %s\r\n" % (b"x" * 4000) * (MAX_HEAD_BYTES // 2000), 431),
    ],
    ids=["no colon", "late colon", "no first line", "long line", "long header", "many headers"],
)
def test_malformed_http_gets_a_problem_with_an_id_and_is_never_quoted(locked, sent, status):
    with locked.socket() as client:
        client.sendall(sent)
        head, _, body = until_closed(client).decode().partition("\r\n\r\n")
    assert json.loads(body)["status"] == status == locked.log[-1]["status"]
    assert f"X-Request-ID: {locked.log[-1]['request_id']}" in head
    assert "the-secret" not in body + locked.errors + str(locked.log)


@pytest.mark.parametrize("size", [8_300, MAX_HEAD_BYTES])
def test_one_cookie_may_take_all_the_room_for_headers(locked, size):
    head = (
        b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nCookie: sso=%s\r\n\r\n"
    )
    with locked.socket() as client:
        client.sendall(head % (b"x" * (size - len(head % b""))))
        assert until_closed(client).startswith(b"HTTP/1.1 200")


def test_ctrl_c_ends_it_without_a_traceback(tmp_path):
    with serving(tmp_path, "--workers", "2") as server, server.socket() as idle:
        idle.sendall(REQUEST)
        idle.recv(12)
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
    assert "Traceback" not in server.errors
    assert "ERROR" not in server.errors


def test_sighup_keeps_the_variants_that_were_read_at_the_start(tmp_path):
    (file := tmp_path / "variants.toml").write_text("[old]")
    with serving(tmp_path, RUMMY_VARIANTS_FILE=str(file)) as server:
        file.write_text("[new]")
        server.process.send_signal(signal.SIGHUP)
        eventually(lambda: "Worker exiting" in server.errors)
        asked = [server.request(VALIDATE, VALID | {"variant": name})[0] for name in ("old", "new")]
    assert asked == [200, 422]


def test_a_system_that_gunicorn_does_not_support_is_told_so_in_one_line():
    program = "import sys; sys.modules['fcntl'] = sys.modules['grp'] = None; " + COMMAND[-1]
    ran = subprocess.run([sys.executable, "-c", program, "serve"], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
    assert "Unix" in ran.stderr
