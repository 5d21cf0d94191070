"""A batch of hands, and a typed hand that is only to be read."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from marshmallow.fields import List, Nested

from service import ENGINE
from service.schemas.base import AnswerSchema, RequestSchema
from service.schemas.cards import CardNames, TypedHand
from service.schemas.common import IdSchema
from service.schemas.fields import Field, ref, wrong_type
from service.schemas.hands import HandAnswerSchema, ReadAs
from service.schemas.names import Echo, Engine, Metadata
from service.schemas.problems import ProblemSchema
from service.wire.limits import MAX_BATCH
from service.wire.strict_json import Json
from solver import typed_hand
from solver.errors import Refusal


class Hands(Field[list[object]]):
    """Each is loaded when its turn comes, so that a bad one spoils no other."""

    json_schema = {
        "type": "array",
        "maxItems": MAX_BATCH,
        "items": ref("HandRequest") | {"x-also": [{}]},
    }

    def read(self, value: object) -> list[object]:
        if not isinstance(value, list):
            raise wrong_type("a list", value)
        if len(value) > MAX_BATCH:
            detail = f"A batch holds at most {MAX_BATCH:,} hands, and this has {len(value):,}."
            raise Refusal("too_long", detail)
        return value


@dataclass(frozen=True, kw_only=True)
class BatchRequest:
    hands: list[object]
    id: str | int | None = None
    meta: Json | None = None
    ruleset: str | None = None


class BatchRequestSchema(IdSchema[BatchRequest]):
    builds = BatchRequest

    hands = Hands(required=True)


class BatchResultSchema(HandAnswerSchema):
    """Has `error`, or else all that a hand's answer has."""

    error = Nested(ProblemSchema)

    def on_bind_field(self, field_name: str, field_obj: Any) -> None:
        field_obj.required = False


class BatchAnswer(NamedTuple):
    request: BatchRequest
    engine: str = ENGINE
    results: tuple[()] = ()  # They are written one by one as they come, so that none is kept.


class BatchAnswerSchema(AnswerSchema):
    id = Echo(attribute="request.id")
    meta = Metadata(attribute="request.meta")
    engine = Engine(required=True)
    results = List(Nested(BatchResultSchema), required=True)


class ReadRequest(NamedTuple):
    text: typed_hand.TypedHand


class ReadRequestSchema(RequestSchema[ReadRequest]):
    builds = ReadRequest

    text = TypedHand(required=True)


class HandAsRead(NamedTuple):
    hand: typed_hand.TypedHand
    engine: str = ENGINE

    @property
    def read_as(self) -> str:
        return "cards" if self.hand.groups is None else "groups"


class HandAsReadSchema(AnswerSchema):
    read_as = ReadAs()
    groups = List(CardNames(), attribute="hand.groups")
    cards = CardNames(attribute="hand.cards")
    engine = Engine(required=True)
