"""What a game server asks during a deal: its shuffle, and a view or a replay after each move."""

from collections.abc import Iterator
from random import Random

import service
from benchmarks.in_process import measure
from benchmarks.unit import Figure, at_most
from service.strict_json import Json

_MOVES = 100
_CARDS = ("hands", "wild_joker", "open_card", "stock")


def _seeds(rng: Random, players: str) -> Json:
    seeds = {
        "server_seed": rng.randbytes(32).hex(),
        "client_seeds": [rng.randbytes(8).hex() for _ in players],
    }
    return {"players": list(players), "shuffle": seeds}


def _records(rng: Random) -> tuple[Json, Json]:
    """One deal, with its cards listed and by its seeds. Each turn throws the card that it drew."""
    seeded = _seeds(rng, "ab") | {"first_player": "a"}
    dealt = service.call("shuffle", seeded)
    moves = [
        {"player": who} | move
        for who, card in zip("ab" * (_MOVES // 4), dealt["stock"], strict=False)
        for move in ({"move": "draw", "from": "stock"}, {"move": "discard", "card": card})
    ]
    listed = {"players": seeded["players"]} | {name: dealt[name] for name in _CARDS}
    return listed | {"moves": moves}, seeded | {"moves": moves}


def asking(rng: Random) -> Iterator[Figure]:
    """The server sends the whole record after each move. A view is for whoever is to play."""
    listed, seeded = zip(*(_records(rng) for _ in range(20)), strict=True)
    for how, path, records, target in (
        ("by replays", "/v1/deals/replay", listed, None),
        ("by views", "/v1/deals/view", listed, 600),
        ("by views, from seeds", "/v1/deals/view", seeded, 450),
    ):
        bodies: list[object] = [
            record
            | {"moves": record["moves"][:made]}
            | ({"player": "ab"[made // 2 % 2]} if target else {})
            for record in records
            for made in range(1, _MOVES + 1)
        ]
        units = _MOVES * measure(path, bodies)
        yield Figure(
            f"asking after each move of a {_MOVES}-move deal, {how}",
            f"{units:,.0f} E in all",
            f"{target} E" if target else "",
            units <= target if target else None,
        )


def shuffles(rng: Random) -> Iterator[Figure]:
    for variant, players in (("points", "ab"), ("twenty_one", "abcdef")):
        bodies: list[object] = [_seeds(rng, players) | {"variant": variant} for _ in range(5_000)]
        units = measure("/v1/deals/shuffle", bodies)
        yield at_most(f"a whole request for a shuffle, {variant}, {len(players)} seats", units, 5)
