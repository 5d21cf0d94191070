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


def requests(rng: Random) -> Iterator[Figure]:
    app = create_app()

    def measure(path: str, bodies: list[object]) -> float:
        with tempfile.TemporaryFile("w") as log, redirect_stdout(log):
            return in_units(caller(app, path), [encoded(body) for body in bodies])

    for name, make, target in (
        ("a valid show", hands.valid, 2.9),
        ("a near hand", hands.near, 4.4),
    ):
        units = measure(
            "/v1/hands/validate", [make(rng).request(grouped=True) for _ in range(_HANDS)]
        )
        yield at_most(f"a whole request, {name}", units, target)
    batches: list[object] = [{"hands": [hands.mixed(rng) for _ in range(1000)]} for _ in range(20)]
    yield at_most("one hand in a batch, mixed", measure("/v1/hands/batch", batches) / 1000, 1.9)


def asking(rng: Random) -> Iterator[Figure]:
    """A live server that sends the whole record after each move of a deal."""
    ask, bodies = caller(create_app(), "/v1/deals/replay"), []
    for _ in range(10):
        cut, upcard, *cards = rng.sample(hands.SHOE, len(hands.SHOE))
        dealt, stock = {"a": cards[:13], "b": cards[13:26]}, cards[26:]
        deal = {"wild_joker": cut, "players": ["a", "b"], "hands": dealt, "open_card": upcard}
        moves = [
            {"player": who} | move
            for who, card in zip("ab" * 25, stock, strict=False)
            for move in ({"move": "draw", "from": "stock"}, {"move": "discard", "card": card})
        ]
        bodies += [encoded(deal | {"stock": stock, "moves": moves[:at]}) for at in range(1, 101)]
    with tempfile.TemporaryFile("w") as log, redirect_stdout(log):
        units = in_units(ask, bodies)
    yield Figure("asking after each move of a 100-move deal", f"{100 * units:,.0f} E in all")
