"""Seeds, and the deal that they fix."""

import re
from dataclasses import dataclass
from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from service.limits import MAX_SEED_LENGTH, MIN_SERVER_SEED_LENGTH
from service.schemas.answer_parts import (
    About,
    CardName,
    CardNamesJson,
    Echoed,
    Stamp,
    echo,
    given,
    name_of_card,
    stamp,
)
from service.schemas.fields import ListOf, PlayerId, Players, Text, doc
from service.schemas.reader import Nested, RequestSchema
from service.schemas.request_parts import PlayRequest, PlaySchema
from solver.cards import spell
from solver.errors import Refusal
from solver.rules.rules import Rules
from solver.shuffle import Layout, Seeds
from solver.table import CUT_FIELDS

_LINE_BREAK = re.compile("[\n\v\f\r\x85\u2028\u2029]")
_A_DIGEST = "[0-9a-fA-F]{64}"


class ServerSeed(Text):
    def read(self, value: object) -> object:
        if not isinstance(value, str):  # The usual message would quote it.
            raise Refusal("wrong_type", "Expected text in quotes.")
        return super().read(value)


class ClientSeed(Text):
    def read(self, value: object) -> object:
        if isinstance(value, str) and _LINE_BREAK.search(value):
            raise Refusal("unknown_value", "A client seed cannot hold a line break.")
        return super().read(value)


class Commitment(Text):
    json_schema = {"pattern": f"^{_A_DIGEST}$"}

    def read(self, value: object) -> object:
        # One that was cut short in copying is no proof against the platform.
        if not isinstance(value, str) or not re.fullmatch(_A_DIGEST, value):
            raise Refusal("unknown_value", "A commitment is a SHA-256 digest: 64 hex digits.")
        return value.lower()


class SeedsSchema(RequestSchema[Seeds]):
    """What fixes every card of a deal. Whoever knows `server_seed` can work out every hand."""

    builds = Seeds

    server_seed = ServerSeed(
        MAX_SEED_LENGTH,
        shortest=MIN_SERVER_SEED_LENGTH,
        required=True,
        metadata=doc("Random, new for each deal, and secret until that deal is over."),
    )
    client_seeds = ListOf(
        ClientSeed(MAX_SEED_LENGTH, shortest=0),
        metadata=doc("The players' own, with no line break. Their order counts."),
    )
    commitment = Commitment(metadata=doc("The SHA-256 of `server_seed`, as it was published."))


class Shuffle(Nested[Seeds]):
    def __init__(self, *, required: bool = False) -> None:
        super().__init__(SeedsSchema, required=required)

    def read(self, value: object) -> Seeds:
        if not isinstance(value, dict):  # It may be the bare seed, which no message may quote.
            raise Refusal("wrong_type", "Expected an object that holds `server_seed`.")
        return super().read(value)


@dataclass(frozen=True, kw_only=True)
class ShuffleRequest(PlayRequest):
    players: tuple[str, ...]
    shuffle: Seeds
    first_player: str | None = None


class ShuffleRequestSchema(PlaySchema[ShuffleRequest]):
    builds = ShuffleRequest

    players = Players(required=True)
    shuffle = Shuffle(required=True)
    first_player = PlayerId(metadata=doc("By default the seeds choose."))


class SeededDealJson(TypedDict):
    """The deal that some seeds fix. It holds every card, so it is not for players."""

    commitment: Annotated[str, About("The SHA-256 of the server seed, in lower-case hex.")]
    hands: dict[str, CardNamesJson]
    wild_joker: NotRequired[CardName]
    second_wild_joker: NotRequired[CardName]
    open_card: NotRequired[Annotated[CardName, About("Not under `eleventh_card`.")]]
    stock: Annotated[CardNamesJson, About("Top first.")]
    first_player: str


def write_seeded_deal(seeds: Seeds, layout: Layout) -> SeededDealJson:
    cuts = {name: str(cut) for name in CUT_FIELDS if (cut := getattr(layout, name))}
    assert layout.first_player is not None  # The seeds choose one.
    return {
        "commitment": seeds.true_commitment,
        "hands": {player: spell(hand) for player, hand in layout.hands.items()},
        **given(**cuts, open_card=name_of_card(layout.open_card)),
        "stock": spell(layout.stock),
        "first_player": layout.first_player,
    }


class ShuffleAnswerJson(SeededDealJson, Echoed, Stamp):
    """It holds every card, so it is not for players."""


def write_shuffle(request: ShuffleRequest, layout: Layout, rules: Rules) -> ShuffleAnswerJson:
    return {**echo(request), **write_seeded_deal(request.shuffle, layout), **stamp(rules)}
