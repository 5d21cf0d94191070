"""Seeds, and the deal that they fix."""

import re
from dataclasses import dataclass

from marshmallow.fields import String

from service.schemas.base import AnswerSchema, Nested, RequestSchema
from service.schemas.cards import CardName, CardNames
from service.schemas.common import Answer, PlayRequest, PlaySchema, WholeAnswerSchema
from service.schemas.fields import ByPlayer, ListOf, Text, doc
from service.schemas.names import PlayerId, Players
from service.wire.limits import MAX_SEED_LENGTH, MIN_SERVER_SEED_LENGTH
from solver.cards import Card, Cut
from solver.errors import Refusal
from solver.shuffle import Layout, Seeds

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


@dataclass
class SeededDeal:
    seeds: Seeds
    layout: Layout

    @property
    def wild_joker(self) -> Card | None:
        return _card_of(self.layout.wild_joker)

    @property
    def second_wild_joker(self) -> Card | None:
        return _card_of(self.layout.second_wild_joker)


def _card_of(cut: object) -> Card | None:
    return cut.card if isinstance(cut, Cut) else None


@dataclass
class ShuffleAnswer(Answer, SeededDeal):
    pass


class SeededDealSchema(AnswerSchema):
    """The deal that some seeds fix. It holds every card, so it is not for players."""

    commitment = String(
        attribute="seeds.true_commitment",
        required=True,
        metadata=doc("The SHA-256 of the server seed, in lower-case hex."),
    )
    hands = ByPlayer(CardNames(), attribute="layout.hands", required=True)
    wild_joker = CardName()
    second_wild_joker = CardName()
    open_card = CardName(attribute="layout.open_card", metadata=doc("Not under `eleventh_card`."))
    stock = CardNames(attribute="layout.stock", required=True, metadata=doc("Top first."))
    first_player = String(attribute="layout.first_player", required=True)


class ShuffleAnswerSchema(SeededDealSchema, WholeAnswerSchema):
    """It holds every card, so it is not for players."""

    class Meta:
        exclude = ("receipt",)
