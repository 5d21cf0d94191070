"""Does the audit of a game grow in line with the game, though every house rule is tried?"""

import time
from collections.abc import Iterator
from random import Random

import service
from benchmarks.unit import Figure
from service.wire.limits import MAX_EVENTS
from service.wire.strict_json import Json

_PLAYERS = list("abcdef")


def _game(events: int, rng: Random) -> Json:
    deals = [
        {
            "type": "deal",
            "winner": winner,
            "points": {player: rng.randint(2, 7) for player in _PLAYERS if player != winner},
        }
        for winner in rng.choices(_PLAYERS, k=events - 1)
    ]
    rules = {"variant": "pool_101", "rules": {"pool_limit": 10_000}}
    return rules | {"players": _PLAYERS, "entry_fee": 25, "events": [*deals, {"type": "void"}]}


def _seconds(operation: str, request: Json) -> float:
    def once() -> float:
        started = time.process_time()
        service.call(operation, request)
        return time.process_time() - started

    return min(once() for _ in range(5))


def long_game(rng: Random) -> Iterator[Figure]:
    short, long = _game(MAX_EVENTS // 10, rng), _game(MAX_EVENTS, rng)
    tenth, whole = (
        _seconds("audit", {"game": game, "ruling": {"payouts": {"a": 1}}}) for game in (short, long)
    )
    growth, trials = whole / tenth, whole / _seconds("settle_game", long)
    measure = f"The audit of {MAX_EVENTS:,} events that no rule explains"
    yield Figure(f"{measure}, against a tenth", f"{growth:.1f} times", "11 times", growth <= 11)
    yield Figure(
        f"{measure}, against settling them",
        f"{trials:.1f} times: {whole:.2f} s",
        "8 times",
        trials <= 8,
    )
