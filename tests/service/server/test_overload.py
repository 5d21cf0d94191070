"""Real gunicorn on loopback, with more work than it can do."""

import json
import re
import signal
import socket
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from service.limits import MAX_BODY_BYTES, MAX_MOVES, MAX_RECEIPT_BYTES, MOST_CONNECTIONS
from service.web.request_context import SMALL_BODY_BYTES
from tests.oracles.referee import RANKS
from tests.support.client import AUDIT, BATCH, REPLAY, SHOW, VALID, VALIDATE, VERIFY
from tests.support.contract import examples
from tests.support.server import COMMAND, PATIENCE, as_sent, eventually, serving, until_closed

HAND = {"wild_joker": "K", "cards": "AC 3C 4C 5C 6C 7C 7C 7D 7D 7H 7S 9S JK KC"}
A_BATCH = json.dumps({"hands": [HAND] * 1000}).encode()
LONG_RECORD = examples(REPLAY)["show"] | {
    "moves": [
        {"player": who, "move": move, name: value}
        for who in "ba" * (MAX_MOVES // 4)
        for move, name, value in (("draw", "from", "waste"), ("discard", "card", "2D"))
    ]
}
LONG_AUDIT = {"replay": LONG_RECORD, "ruling": {"winner": "a"}}
MOST_MEGABYTES = 256

needs_linux = pytest.mark.skipif(not Path("/proc/self").exists(), reason="It reads /proc.")


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path) as running:
        yield running
    assert "Traceback" not in running.errors


def peak_megabytes(server):
    [worker] = server.workers
    return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{worker}/status").read_text())[0]) / 1024


def ask(server, path, body):
    with closing(server.connection()) as connection:
        connection.request("POST", path, body)
        response = connection.getresponse()
        answer = json.load(response)
    if response.status == 503:
        assert answer["errors"][0]["code"] == "overloaded"
        assert int(response.headers["Retry-After"]) > 0
    return response.status


def assert_small_work_is_answered(server):
    assert [server.request(path)[0] for path in ("/healthz", "/readyz")] == [200, 200]
    assert server.request(VALIDATE, VALID)[0] == 200


@needs_linux
@pytest.mark.parametrize(
    ("path", "body", "clients"),
    [
        (BATCH, A_BATCH, 100),
        (REPLAY, json.dumps(LONG_RECORD).encode(), 100),
        (VERIFY, b'{"receipt": "e30.%s.AA"}' % (b"A" * (MAX_RECEIPT_BYTES - 100)), 20),
        (VALIDATE, b'{"cards": [%s{}]}' % (b'{"a":1.0},' * 120_000), 40),
    ],
    ids=["batches", "replays", "receipts", "many values"],
)
def test_a_flood_is_part_answered_and_part_shed_in_bounded_memory(server, path, body, clients):
    with ThreadPoolExecutor(clients) as pool:
        flood = [pool.submit(ask, server, path, body) for _ in range(clients)]
        while not all(each.done() for each in flood):
            assert_small_work_is_answered(server)
    statuses = Counter(each.result() for each in flood)
    shed = statuses.pop(503, 0)
    assert list(statuses) == [422 if path == VALIDATE else 200]
    assert server.metric("rummy_shed_requests_total") == shed
    assert peak_megabytes(server) < MOST_MEGABYTES
    assert ask(server, BATCH, A_BATCH) == 200  # Every place has been given back.


@needs_linux
def test_stalled_uploads_are_shed_once_their_room_is_full(server):
    nearly_all = as_sent(VALIDATE, b" " * MAX_BODY_BYTES)[:-1]

    def upload(client):
        client.sendall(nearly_all)
        return client.recv(12)

    with ExitStack() as stack, ThreadPoolExecutor(300) as pool:
        answers = pool.map(upload, [stack.enter_context(server.socket()) for _ in range(300)])
        assert_small_work_is_answered(server)
        assert set(answers) == {b"HTTP/1.1 408", b"HTTP/1.1 503"}
    assert peak_megabytes(server) < MOST_MEGABYTES


def test_small_requests_that_run_long_are_shed_too_and_hands_still_are_not(server):
    seats = [{"id": who, "outcome": "in_play", "cards": " ".join(SHOW)} for who in "ab"]
    seats[0]["outcome"] = "show"
    # Unlike deals, and the right prize to the wrong player, make the audit try each rule on each.
    deals = [{"type": "deal", "wild_joker": f"{rank}H", "players": seats} for rank in RANKS]
    rules = {"variant": "pool_201", "rules": {"pool_limit": 10_000}}
    game = rules | {"entry_fee": 1, "players": ["a", "b"], "events": deals * 2}
    body = json.dumps({"game": game, "ruling": {"payouts": {"b": 2}}})
    assert len(body) < SMALL_BODY_BYTES
    with ThreadPoolExecutor(200) as pool:
        statuses = pool.map(ask, [server] * 200, [AUDIT] * 200, [body] * 200)
        assert_small_work_is_answered(server)
        assert set(statuses) == {200, 503}


def test_work_stops_when_its_client_hangs_up(server):
    for _ in range(3):
        with server.socket() as client:
            client.sendall(as_sent(AUDIT, LONG_AUDIT))
            assert_small_work_is_answered(server)
    eventually(lambda: [line["status"] for line in server.log if line["route"] == AUDIT][2:])
    assert [line["status"] for line in server.log if line["route"] == AUDIT] == [499] * 3


def test_a_client_that_closes_only_its_sending_half_gets_its_answer(server):
    with server.socket() as client:
        client.sendall(as_sent(BATCH, A_BATCH))
        client.shutdown(socket.SHUT_WR)
        head, _, body = until_closed(client).partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 200 OK\r\n")
    assert len(json.loads(body)["results"]) == 1000


def test_what_cannot_finish_within_the_drain_gets_a_503_and_a_log_line(tmp_path):
    short_drain = f"import service.limits as limits; limits.DRAIN_SECONDS = 0; {COMMAND[-1]}"
    audit = as_sent(AUDIT, LONG_AUDIT)
    # Four at work, two waiting for their turn, one short of its body and one of its headers.
    sent = [*[audit] * 6, audit[:-9], audit[:20]]
    with (
        serving(tmp_path, run=[*COMMAND[:-1], short_drain]) as server,
        ExitStack() as stack,
    ):
        clients = [stack.enter_context(server.socket()) for _ in sent]
        for client, request in zip(clients, sent, strict=True):
            client.sendall(request)
        assert server.request("/healthz")[0] == 200
        server.process.send_signal(signal.SIGTERM)
        answers = [until_closed(client).decode().partition("\r\n\r\n") for client in clients]
        stack.close()
        assert server.process.wait(PATIENCE) == 0
    for head, _, body in answers:
        assert head.startswith("HTTP/1.1 503")
        assert "Retry-After: 2" in head
        assert "stopped before" in json.loads(body)["detail"]
    assert [line["status"] for line in server.log].count(503) == len(sent)
    assert "Traceback" not in server.errors


@pytest.mark.parametrize("sign", [signal.SIGTERM, signal.SIGHUP])
def test_requests_that_reach_a_busy_worker_before_a_signal_are_all_answered(server, sign):
    [worker] = server.workers
    with ExitStack() as stack:
        # A stopped worker is as busy as one can be: everything waits in the kernel.
        subprocess.run(["kill", "-STOP", str(worker)], check=True)
        clients = [stack.enter_context(server.socket()) for _ in range(200)]
        for client in clients:
            client.sendall(as_sent(VALIDATE, VALID))
        server.process.send_signal(sign)
        eventually(lambda: "Handling signal" in server.errors)
        subprocess.run(["kill", "-TERM", str(worker)], check=True)
        subprocess.run(["kill", "-CONT", str(worker)], check=True)
        assert [client.recv(12) for client in clients] == [b"HTTP/1.1 200"] * 200
    if sign == signal.SIGTERM:
        assert server.process.wait(PATIENCE) == 0
    else:
        eventually(lambda: "Worker exiting" in server.errors)
        assert server.metric('rummy_verdicts_total{variant="points",verdict="valid"}') == 200


def test_idle_connections_make_room(server):
    resource = pytest.importorskip("resource")
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with ExitStack() as stack:
        clients = [stack.enter_context(server.socket()) for _ in range(MOST_CONNECTIONS)]
        for client in clients:
            client.sendall(as_sent(VALIDATE, VALID))
            assert client.recv(65536).startswith(b"HTTP/1.1 200")
        for _ in range(MOST_CONNECTIONS + 100):  # More than the worker can hold at all.
            stack.enter_context(server.socket())
        assert_small_work_is_answered(server)
        until_closed(clients[0])


@needs_linux
def test_the_time_that_a_request_waits_for_its_worker_is_measured(server):
    [worker] = server.workers
    with server.socket() as client:
        subprocess.run(["kill", "-STOP", str(worker)], check=True)
        client.sendall(as_sent(VALIDATE, VALID))
        subprocess.run(["sh", "-c", f"sleep 0.3; kill -CONT {worker}"], check=True)
        assert client.recv(12) == b"HTTP/1.1 200"
    assert server.log[-1]["duration_ms"] >= 300
    assert server.metric("rummy_http_wait_seconds_sum") >= 0.3
    quick = (
        f'rummy_http_request_duration_seconds_bucket{{le="0.25",route="{VALIDATE}",status="200"}}'
    )
    assert server.metric(quick) == 0
