"""Does the audit of a game grow in line with the game, though every house rule is tried?"""

import time
from collections.abc import Iterator
from contextlib import suppress
from random import Random

import service
from benchmarks import hands
from benchmarks.unit import Figure
from service.limits import MAX_EVENTS
from service.strict_json import Json
from solver import Refusal

_PLAYERS = list("abcdef")
_FEE = 25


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
    return rules | {"players": _PLAYERS, "entry_fee": _FEE, "events": [*deals, {"type": "void"}]}


def _deal_with_cards(rng: Random) -> Json:
    """A show, against a hand that costs little enough for the game to last."""
    show, (winner, loser) = hands.valid(rng), rng.sample("ab", 2)
    while True:
        seats = [
            {"id": winner, "outcome": "show", "groups": show.groups},
            {"id": loser, "outcome": "in_play", "groups": hands.near(rng).groups},
        ]
        deal = {"wild_joker": show.wild, "players": seats}
        with suppress(Refusal):
            if all(seat["points"] <= 10 for seat in service.call("settle_deal", deal)["players"]):
                return deal | {"type": "deal"}


def _seconds(operation: str, request: Json) -> float:
    def once() -> float:
        started = time.process_time()
        service.call(operation, request)
        return time.process_time() - started

    return min(once() for _ in range(5))


def _audit(game: Json, paid: int, payee: str = "a") -> float:
    return _seconds("audit", {"game": game, "ruling": {"payouts": {payee: paid}}})


def long_game(rng: Random) -> Iterator[Figure]:
    short, long = _game(MAX_EVENTS // 10, rng), _game(MAX_EVENTS, rng)
    tenth, whole = (_audit(game, _FEE * len(_PLAYERS)) for game in (short, long))
    growth, trials = whole / tenth, whole / _seconds("settle_game", long)
    measure = f"The audit of {MAX_EVENTS:,} events that no rule explains"
    yield Figure(f"{measure}, against a tenth", f"{growth:.1f} times", "11 times", growth <= 11)
    yield Figure(
        f"{measure}, against settling them",
        f"{trials:.1f} times: {whole:.2f} s",
        "8 times",
        trials <= 8,
    )

    deals = [_deal_with_cards(rng) for _ in range(MAX_EVENTS - 1)]
    with_cards = long | {"players": ["a", "b"], "events": [*deals, {"type": "void"}]}
    standings = service.call("settle_game", with_cards)["players"]
    # Those deals end a game whose limit is just above the scores, if one player loses a last deal.
    highest = max(standings, key=lambda player: player["score"])
    while (last := _deal_with_cards(rng))["players"][1]["id"] != highest["id"]:
        pass
    to_its_end = with_cards | {
        "rules": {"pool_limit": highest["score"] + 1},
        "events": [*deals, last],
    }
    settling = _seconds("settle_game", with_cards)
    # The last two targets are about 2 s where settling takes 0.4 s.
    for mistake, game, payee, paid, target in (
        ("a wrong sum paid", with_cards, "a", 1, 3),
        ("both fees paid back to one player", with_cards, "a", 2 * _FEE, 5),
        ("the prize paid to the loser", to_its_end, highest["id"], 2 * _FEE, 5),
    ):
        seconds = _audit(game, paid, payee)
        yield Figure(
            f"The same with two hands in each deal, and {mistake}",
            f"{seconds / settling:.1f} times: {seconds:.2f} s",
            f"{target} times",
            seconds / settling <= target,
        )
