"""Real gunicorn on loopback, with clients and workers that misbehave."""

import json
import os
import re
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from service.limits import MAX_BODY_BYTES
from tests.support.client import AUDIT, BATCH, SHOW, VALID, VALIDATE
from tests.support.server import PATIENCE, as_sent, eventually, serving, until_closed

BODY = json.dumps(VALID).encode()
HEAD = as_sent(VALIDATE, BODY).removesuffix(BODY)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It waits longer than a test does, so a request that is stuck behind another fails."""
    with serving(tmp_path_factory.mktemp("served"), "--client-timeout", "600") as running:
        yield running


def test_a_hand_is_judged_and_logged(server):
    status, text = server.request(VALIDATE, VALID)
    assert (status, json.loads(text)["valid"]) == (200, True)
    assert server.log[-1]["route"] == VALIDATE
    assert "Warning" not in server.errors


def test_stalled_and_lingering_clients_hold_nobody_up(server):
    closing_request = HEAD.replace(b"Host", b"Connection: close\r\nHost") + BODY
    with ExitStack() as clients:
        for sent in [HEAD[:20]] * 100 + [HEAD + BODY[:9]] * 100 + [closing_request] * 20:
            clients.enter_context(server.socket()).sendall(sent)
        assert [server.request(VALIDATE, VALID)[0] for _ in range(20)] == [200] * 20


def test_a_stalled_client_is_dropped_even_if_it_trickles(tmp_path):
    with serving(tmp_path, "--client-timeout", "1") as server, ExitStack() as clients:
        silent, in_head, in_body, trickling = (
            clients.enter_context(server.socket()) for _ in range(4)
        )
        in_head.sendall(HEAD[:20])
        in_body.sendall(HEAD + BODY[:9])
        trickling.sendall(HEAD)
        trickling.settimeout(0.2)
        for byte in BODY:
            try:
                answer = trickling.recv(65536)
                break
            except TimeoutError:
                trickling.sendall(bytes([byte]))
        assert answer.startswith(b"HTTP/1.1 408")
        assert until_closed(in_body).startswith(b"HTTP/1.1 408")
        assert until_closed(silent) == until_closed(in_head) == b""
        assert "Traceback" not in server.errors


@pytest.mark.parametrize(("spare", "status"), [(0, 200), (1, 413)])
def test_a_chunked_body_is_held_to_the_limit_and_never_cut(server, spare, status):
    padding = b" " * (MAX_BODY_BYTES - len(BODY) + spare)
    assert server.request(VALIDATE, iter([BODY, padding]))[0] == status


def test_a_body_that_announces_too_much_is_refused_before_it_is_sent(server):
    with server.socket() as client:
        client.sendall(HEAD.replace(str(len(BODY)).encode(), b"9999999999"))
        assert client.recv(65536).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize(
    "sent",
    [
        HEAD + BODY[:-1],
        HEAD.partition(b"Content-Length")[0] + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n",
        HEAD.partition(b"Content-Length")[0]
        + b"Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\nbad trailer\r\n\r\n",
    ],
    ids=["short", "bad chunk", "bad trailer"],
)
def test_a_body_that_breaks_off_is_the_clients_fault(server, sent):
    with server.socket() as client:
        client.sendall(sent)
        client.shutdown(socket.SHUT_WR)
        assert until_closed(client).startswith(b"HTTP/1.1 400")


PLAYED = {
    "type": "deal",
    "wild_joker": "7H",
    "players": [
        {"id": "a", "outcome": "show", "groups": SHOW},
        {"id": "b", "outcome": "in_play", "groups": SHOW},
    ],
}
LONG_GAME = {
    "variant": "pool_201",
    "entry_fee": "1",
    "players": ["a", "b"],
    "events": [PLAYED] * 101,
}
SLOW_HAND = {"wild_joker": "K", "cards": "AC 3C 4C 5C 6C 7C 7C 7D 7D 7H 7S 9S JK KC"}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        (BATCH, {"hands": [SLOW_HAND] * 1000}),
        (AUDIT, {"game": LONG_GAME, "ruling": {"payouts": {"b": "2"}}}),
    ],
    ids=["batch", "audit"],
)
def test_a_long_request_gives_way_to_short_ones(server, path, body):
    with closing(server.connection()) as long:
        long.request("POST", path, json.dumps(body))
        for _ in range(5):
            server.request(VALIDATE, VALID)
        assert json.load(long.getresponse())["engine"]
    assert [line["route"] for line in server.log[-6:]] == [VALIDATE] * 5 + [path]


def test_sigterm_under_load_answers_every_accepted_request_and_exits_cleanly(tmp_path):
    def keep_asking():
        """On one connection, until the server says that it is closing it."""
        answered, deadline = 0, time.monotonic() + PATIENCE
        with closing(server.connection()) as connection:
            while time.monotonic() < deadline:
                connection.request("POST", VALIDATE, BODY)
                response = connection.getresponse()
                answered += json.load(response)["valid"]
                started.add(connection)
                if response.will_close:
                    return answered
        raise AssertionError("the server never closed")

    started = set()
    with (
        serving(tmp_path, "--workers", "2") as server,
        ThreadPoolExecutor(16) as pool,
        server.socket() as slow,
    ):
        slow.sendall(HEAD + BODY[:9])
        clients = [pool.submit(keep_asking) for _ in range(16)]
        eventually(lambda: len(started) == 16 and len(server.workers) == 2)
        time.sleep(0.5)
        server.process.send_signal(signal.SIGTERM)
        answered = sum(client.result() for client in clients)
        slow.sendall(BODY[9:])
        assert until_closed(slow).startswith(b"HTTP/1.1 200")
        assert server.process.wait(PATIENCE) == 0
    assert sum(line["route"] == VALIDATE for line in server.log) == answered + 1
    assert not re.search("ERROR|WARNING|Traceback", server.errors)


def test_killed_workers_are_replaced_and_counters_do_not_go_back(tmp_path):
    def verdicts():
        return server.metric('rummy_verdicts_total{variant="points",verdict="valid"}')

    with serving(tmp_path, "--workers", "2") as server, ThreadPoolExecutor(8) as pool:
        eventually(lambda: len(server.workers) == 2)
        assert {
            status for status, _ in pool.map(server.request, [VALIDATE] * 50, [VALID] * 50)
        } == {200}
        assert verdicts() == 50
        for worker in server.workers:
            os.kill(worker, signal.SIGKILL)
        eventually(lambda: len(server.workers) == 4)
        assert server.request(VALIDATE, VALID)[0] == 200
        assert verdicts() == 51
        assert server.request("/metrics")[1].count("\nrummy_build_info") == 1
