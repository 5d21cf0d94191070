"""Through real gunicorn on loopback: throughput and fairness under wrk, and a worker's memory."""

import http.client
import json
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks import hands
from benchmarks.unit import Figure, encoded

SERVICE = "from service.cli import main; main(['serve', '--workers', '1', '--bind', {bind!r}])"
_ECHO = (
    "from benchmarks.unit import echo_app; from service.server.master import *;"
    "Server(echo_app(), gunicorn_options({bind!r}, 1, 620), 10).run()"
)
_SCRIPT = """
local bodies, at = {}, 0
init = function(args)
  for line in io.lines(args[1]) do
    bodies[#bodies + 1] = wrk.format("POST", nil, {["Content-Type"] = "application/json"}, line)
  end
end
request = function() at = at % #bodies + 1; return bodies[at] end
done = function(run, latency)
  local failed = run.errors.status + run.errors.read + run.errors.write + run.errors.timeout
  print(run.requests / run.duration * 1e6, latency:percentile(50), latency:percentile(99), failed)
end
"""


@contextmanager
def serving(program: str) -> Iterator[tuple[int, int]]:
    """One worker, which leaves a core for wrk. Yields the port and the master's process id."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-c", program.format(bind=f"127.0.0.1:{port}")]
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdout=log, stderr=log) as server,
    ):
        try:
            for _ in range(100):
                time.sleep(0.2)
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
            time.sleep(1)
            yield port, server.pid
        finally:
            server.terminate()


def _wrk(port: int, rng: Random, seconds: int) -> list[float]:
    """Requests a second, then the median and the 99th percentile of latency."""
    with tempfile.TemporaryDirectory() as folder:
        script, bodies = Path(folder, "post.lua"), Path(folder, "bodies")
        script.write_text(_SCRIPT)
        bodies.write_bytes(b"\n".join(encoded(hands.mixed(rng)) for _ in range(8000 * seconds)))
        url = f"http://127.0.0.1:{port}/v1/hands/validate"
        command = ["wrk", "-t1", "-c64", f"-d{seconds}s", "-s", str(script), url, "--", str(bodies)]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    *figures, failed = map(float, printed.splitlines()[-1].split())
    assert not failed, printed
    return figures


def throughput(rng: Random) -> Iterator[Figure]:
    with serving(SERVICE) as (service, _), serving(_ECHO) as (echo, _):
        # Many short turns, because a shared machine changes speed within seconds.
        turns = [(_wrk(service, rng, 1)[0], _wrk(echo, rng, 1)[0]) for _ in range(40)]
        latencies = [_wrk(service, rng, 5)[1:] for _ in range(5)]
    rate = mean(ours for ours, _ in turns)
    share = rate / mean(bare for _, bare in turns)
    yield Figure(
        "requests a second, against the echo",
        f"{share:.0%} ({rate:,.0f} a second)",
        "66%",
        share >= 0.66,
    )
    spread = max(p99 / median for median, p99 in latencies)
    yield Figure(
        "p99 over the median, 64 connections", f"{spread:.1f} times", "5 times", spread <= 5
    )


def worker_megabytes(master: int, measure: str = "VmRSS") -> float:
    worker = Path(f"/proc/{master}/task/{master}/children").read_text().split()[0]
    return (
        int(re.findall(rf"{measure}:\s+(\d+)", Path(f"/proc/{worker}/status").read_text())[0])
        / 1024
    )


def memory(rng: Random) -> Iterator[Figure]:
    sizes = []
    with serving(SERVICE) as (port, master):
        for batch in range(200):
            requests = [hands.mixed(rng) for _ in range(1000)]
            for at, request in enumerate(requests):
                request["rules"] = {  # No two alike.
                    "wrong_show": at,
                    "first_drop": batch,
                    "ace_points": rng.randint(1, 25),
                    "ace": rng.choice(["low", "high_or_low"]),
                }
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
            connection.request("POST", "/v1/hands/batch", encoded({"hands": requests}))
            assert all("valid" in each for each in json.load(connection.getresponse())["results"])
            connection.close()
            sizes.append(worker_megabytes(master))
    measured = f"{sizes[49]:.0f} MB after 50,000; {sizes[-1]:.0f} MB after 200,000"
    yield Figure(
        "a worker's memory, all hands and rules different", measured, "100 MB", max(sizes) < 100
    )
