"""Twice the load that a worker can serve, small and large mixed, sent whatever it answers."""

import asyncio
import time
from collections.abc import Iterator
from random import Random
from statistics import quantiles

from benchmarks import hands
from benchmarks.served import SERVICE, serving, worker_megabytes
from benchmarks.unit import Figure, encoded

_SECONDS = 30
_CONNECTIONS = 64
_SHARE_OF_HANDS = 0.4  # Of what the worker can do. Batches make it up to twice that.


def _request(path: str, body: object) -> bytes:
    data = encoded(body)
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(data)}\r\n\r\n"
    return head.encode() + data


class _Client:
    """Keeps its connections, and opens another whenever all are in use."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._free: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def ask(self, request: bytes) -> tuple[int, float]:
        started = time.perf_counter()
        reader, writer = (
            self._free.pop()
            if self._free
            else await asyncio.open_connection("127.0.0.1", self._port)
        )
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(head.partition(b"Content-Length: ")[2].split()[0]))
        if b"Connection: close" in head:
            writer.close()
        else:
            self._free.append((reader, writer))
        return int(head[9:12]), time.perf_counter() - started

    async def rate(self, requests: list[bytes], at_once: int) -> float:
        started = time.perf_counter()
        for at in range(0, len(requests), at_once):
            await asyncio.gather(*map(self.ask, requests[at : at + at_once]))
        return len(requests) / (time.perf_counter() - started)

    async def steadily(self, requests: list[bytes], rate: float) -> list[tuple[int, float]]:
        started, asked = time.perf_counter(), []
        for at in range(int(rate * _SECONDS)):
            await asyncio.sleep(started + at / rate - time.perf_counter())
            asked.append(asyncio.create_task(self.ask(requests[at % len(requests)])))
        return await asyncio.gather(*asked)


async def _soak(port: int, rng: Random) -> list[list[tuple[int, float]]]:
    small = [_request("/v1/hands/validate", hands.mixed(rng)) for _ in range(6400)]
    large = [
        _request("/v1/hands/batch", {"hands": [hands.mixed(rng) for _ in range(1000)]})
        for _ in range(20)
    ]
    client = _Client(port)
    small_rate, large_rate = await client.rate(small, _CONNECTIONS), await client.rate(large, 2)
    return await asyncio.gather(
        client.steadily(small, _SHARE_OF_HANDS * small_rate),
        client.steadily(large, (2 - _SHARE_OF_HANDS) * large_rate),
    )


def soak(rng: Random) -> Iterator[Figure]:
    with serving(SERVICE) as (port, master):
        small, large = asyncio.run(asyncio.wait_for(_soak(port, rng), 4 * _SECONDS))
        peak = worker_megabytes(master, "VmHWM")

    def share(answers: list[tuple[int, float]], status: int) -> float:
        return sum(each == status for each, _ in answers) / len(answers)

    answered, shed = share(large, 200), share(large, 503)
    yield Figure(
        "soak: single hands answered", f"{share(small, 200):.1%}", "all", share(small, 200) == 1
    )
    measured = f"{answered:.0%} answered, {shed:.0%} shed"
    yield Figure("soak: batches", measured, "none lost", round(answered + shed, 9) == 1)
    p99 = quantiles([seconds for _, seconds in small], n=100)[-1]
    yield Figure("soak: p99 of single hands", f"{1000 * p99:.0f} ms")
    yield Figure("soak: the worker's peak memory", f"{peak:.0f} MB", "256 MB", peak <= 256)
