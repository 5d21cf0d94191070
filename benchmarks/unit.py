"""The unit E: the processor time of a bare Flask JSON echo, called in process."""

import gc
import io
import json
import time
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from flask import Flask, Response, jsonify, request
from werkzeug.test import EnvironBuilder

from benchmarks import hands

_ROUNDS = 20


class Figure(NamedTuple):
    measure: str
    measured: str
    target: str = ""
    met: bool | None = None


def echo_app() -> Flask:
    app = Flask("echo")

    @app.post("/v1/hands/validate")
    def echo() -> Response:
        return jsonify(request.get_json())

    return app


def caller(app: Flask, path: str = "/v1/hands/validate") -> Callable[[bytes], None]:
    """Calls the WSGI app itself. Flask's test client would add its own cost to E."""
    environ = EnvironBuilder(path, method="POST", content_type="application/json").get_environ()

    def start_response(status: str, *_: Any) -> Any:
        assert status.startswith("200"), status

    def call(body: bytes) -> None:
        sent = environ | {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
        b"".join(app(sent, start_response))

    return call


def encoded(body: object) -> bytes:
    return json.dumps(body).encode()


def seconds_each(work: Callable[[Any], object], inputs: Sequence[Any]) -> float:
    started = time.process_time()
    for each in inputs:
        work(each)
    return (time.process_time() - started) / len(inputs)


_ECHO = caller(echo_app())
_ECHOED = [encoded(hands.valid(Random(seed)).request(grouped=True)) for seed in range(200)]


def unit() -> float:
    return seconds_each(_ECHO, _ECHOED)


def in_units(work: Callable[[Any], object], inputs: Sequence[Any]) -> float:
    """The mean over all inputs, in turns with the echo so that both meet the same noise."""
    rounds = min(_ROUNDS, len(inputs))
    gc.collect()
    gc.freeze()  # Or one pass over the benchmark's own inputs is charged to whoever is running.
    timed = [(seconds_each(work, inputs[at::rounds]), unit()) for at in range(rounds)]
    gc.unfreeze()
    return sum(own for own, _ in timed) / sum(echo for _, echo in timed)


def at_most(measure: str, figure: float, target: float, unit: str = "E") -> Figure:
    return Figure(measure, f"{figure:.2f} {unit}", f"{target:g} {unit}", figure <= target)


def at_least(measure: str, times: float, target: float) -> Figure:
    return Figure(measure, f"{times:.2f} times", f"{target:g} times", times >= target)
