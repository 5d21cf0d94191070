"""What several answers are made of. In openapi.yaml each type has its name here, without `Json`."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, NotRequired

from typing_extensions import TypeAliasType, TypedDict

from service import ENGINE
from service.schemas.fields import (
    Metadata,
    doc,
)
from service.schemas.request_parts import Request
from service.strict_json import Json
from solver.cards import NAMES, Card
from solver.matches.events import Event
from solver.messages import Message
from solver.play.record import Move
from solver.rules import Rules


class About:
    """What openapi.yaml says of a value in an answer, beyond its type."""

    def __init__(self, description: str = "", **keywords: object) -> None:
        self.keywords = doc(description) | keywords if description else keywords

    def __get_pydantic_json_schema__(
        self, core: object, describe: Callable[[object], Json]
    ) -> Json:
        return describe(core) | self.keywords


def one_of(*types: str) -> Json:
    """Return the keyword for a choice of types. Client generators would trip over `oneOf`."""
    return {"x-one-of": [{"type": name} for name in types]}


CardName = Annotated[str, About(pattern="^(JK|([2-9AJQK]|10)[SHDC])$")]
CardNamesJson = TypeAliasType("CardNamesJson", list[CardName])
MoneyJson = TypeAliasType(
    "MoneyJson", Annotated[str, About(pattern=r"^-?[0-9]+(\.[0-9]+)?$", examples=["-20.00"])]
)
EchoJson = TypeAliasType(
    "EchoJson",
    Annotated[object, About("The caller's own, as it was sent.", **one_of("string", "number"))],
)
EngineJson = TypeAliasType("EngineJson", Annotated[str, About("The version that answered.")])
RulesJson = TypeAliasType("RulesJson", Json)

MetaJson = Annotated[Json, About(str(Metadata.json_schema["description"]))]


class Echoed(TypedDict):
    id: NotRequired[EchoJson]
    meta: NotRequired[MetaJson]


class Remarks(Echoed):
    """What the caller said about a move or an event."""

    at: NotRequired[EchoJson]


class Stamp(TypedDict):
    ruleset: Annotated[str, About("A digest of the settings in force.")]
    engine: EngineJson


class Signable(Echoed, Stamp):
    receipt: NotRequired[Annotated[str, About("A compact JWS, signed with Ed25519.")]]


class CautionJson(TypedDict):
    """Something that was judged as it was sent, but is probably not what the caller means."""

    code: Annotated[str, About(enum=["short_shoe", "ruled_not_tested", "seed_reused"])]
    detail: str


def given(**fields: object) -> Any:
    """Return those optional fields that have a value, to be unpacked into an answer."""
    return {name: value for name, value in fields.items() if value is not None}


def echo(request: Request) -> Any:
    return given(id=request.id, meta=request.meta)


def remarks_on(entry: Move | Event | None) -> Any:
    return given(id=entry.id, at=entry.at, meta=entry.meta) if entry else {}


def stamp(rules: Rules) -> Stamp:
    return {"ruleset": rules.digest, "engine": ENGINE}


def write_warnings(warnings: Iterable[Message]) -> list[CautionJson]:
    return [{"code": warning.code, "detail": str(warning)} for warning in warnings]


def name_of_card(card: Card | None) -> str | None:
    return None if card is None else NAMES[card]
