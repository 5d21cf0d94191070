"""The search alone, and whole requests with metrics and logging on."""

import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from random import Random

from benchmarks import hands
from benchmarks.unit import Figure, at_most, caller, encoded, in_units
from service import create_app
from solver import VARIANTS, parse_cards, parse_cut, set_table
from solver.games.indian.special_shows import best_grouping

_HANDS = 20_000


def search(rng: Random) -> Iterator[Figure]:
    four, one = {"sequence_of_four": True}, {"max_jokers_per_sequence": 1}
    for name, make, settings, target in (
        ("dealt", hands.dealt, {}, 0.3),
        ("near", hands.near, {}, 1),
        ("near, with a sequence of four", hands.near, four, 3),
        ("near, with one joker to a sequence", hands.near, one, 3),
        ("near, with both", hands.near, four | one, 3),
    ):
        rules = VARIANTS["points"].changed(settings)
        inputs = [
            (parse_cards(hand.cards), set_table(rules, parse_cut(hand.wild)))
            for hand in (make(rng) for _ in range(_HANDS))
        ]
        units = in_units(lambda each: best_grouping(*each), inputs)
        yield at_most(f"search with its grouping, {name}", units, target)


def measure(path: str, bodies: list[object]) -> float:
    with tempfile.TemporaryFile("w") as log, redirect_stdout(log):
        return in_units(caller(create_app(), path), [encoded(body) for body in bodies])


def requests(rng: Random) -> Iterator[Figure]:
    for name, make, target in (
        ("a valid show", hands.valid, 1.8),
        ("a near hand", hands.near, 2.8),
    ):
        units = measure(
            "/v1/hands/validate", [make(rng).request(grouped=True) for _ in range(_HANDS)]
        )
        yield at_most(f"a whole request, {name}", units, target)
    batches: list[object] = [{"hands": [hands.mixed(rng) for _ in range(1000)]} for _ in range(20)]
    yield at_most("one hand in a batch, mixed", measure("/v1/hands/batch", batches) / 1000, 1.0)
