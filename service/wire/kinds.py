"""The kind of field for each type that an input can declare."""

from contextlib import suppress
from typing import Annotated, Any

from service.wire import fields
from service.wire.amounts import MAX_CURRENCY_DECIMALS, MOST_SETTLED, MOST_STAKED, amount
from service.wire.fields import Kind
from service.wire.limits import MAX_NOTE_LENGTH, MAX_POINTS, MOST_PLAYERS_READ
from service.wire.strict_json import Json
from solver.audit.subjects import PointsRuled
from solver.core.cards import NAMES, Card, Cards, Cut, Groups, SomeCards, spell
from solver.core.declared import PlayerId, Points
from solver.core.money import Amount, Decimals, Payout, Percent, Stake
from solver.core.notation import MAX_CARDS, parse_card, parse_cards, parse_cut, parse_groups
from solver.core.refusal import Refusal
from solver.rules import SETTINGS
from solver.rules.setting import Setting

Reference = Annotated[str | int, "Reference"]
Note = Annotated[str, "Note"]
Settings = Annotated[dict[str, Any], "Settings"]

_TYPES = {bool: "boolean", int: "integer", str: "string"}


def json_schema(setting: Setting) -> Json:
    kind = _TYPES[setting.kind]
    schema: Json = {"type": [kind, "null"] if setting.nullable else kind}
    if setting.bounds:
        schema["minimum"], schema["maximum"] = setting.bounds
    if setting.choices:
        schema["enum"] = list(setting.choices)
    return schema | {"description": setting.about}


def _some_cards(value: object) -> Cards:
    if not (cards := parse_cards(value)):
        raise Refusal("wrong_card_count", "This move needs at least one card.")
    return cards


def echoed_id(request: object) -> Json:
    """The id of a request that was refused, if that much of it can be read."""
    with suppress(Refusal):
        if isinstance(request, dict) and "id" in request:
            return {"id": _REFERENCE.read(request["id"])}
    return {}


_TEXT, _POINTS = fields.text(), fields.integer(0, MAX_POINTS)
_PLAYER = _TEXT.titled("PlayerId")
_POINTS_BY_PLAYER = fields.by_player(_POINTS)
_REFERENCE = Kind(
    lambda value: value if type(value) is int else _TEXT.read(value),
    _TEXT.schema
    | {
        "type": ["string", "integer"],
        "description": "The caller's own name or number for the request. It is echoed.",
    },
    title="Reference",
)
_CARD = Kind(
    parse_card,
    {
        "description": "Any spelling that can mean only one thing: `10H`, `th`, `H-10`, `10♥`, "
        "`1S` or `14S` for the ace, `11S` to `13S` for J to K. A printed joker is `JK`, `JOKER`, "
        "`PJ`, `JKR` or `🃏`. A bare integer is refused.",
        "oneOf": [
            {"type": "string", "examples": ["10H"]},
            {
                "type": "object",
                "required": ["rank"],
                "properties": {
                    "rank": {"type": ["string", "integer"]},
                    "suit": {"type": ["string", "null"]},
                },
            },
        ],
    },
    NAMES.__getitem__,
    "Card",
)
_CARDS = Kind(
    parse_cards,
    {
        "description": "A list of cards, or one string of them parted by spaces or commas.",
        "oneOf": [{"type": "array", "maxItems": MAX_CARDS, "items": _CARD}, {"type": "string"}],
    },
    spell,
    "Cards",
)
_GROUPS = Kind(
    parse_groups,
    {
        "description": "A list of groups, or one string with `|` between them. Loose cards may "
        "stand in any group. An empty group is ignored but keeps its place. A flat list of single "
        "cards is refused.",
        "oneOf": [
            {"type": "array", "maxItems": MAX_CARDS, "items": {"anyOf": [_CARDS, _CARD]}},
            {"type": "string"},
        ],
    },
    lambda groups: [spell(group) for group in groups],
    "Groups",
)
_RULES = {
    "description": "Settings. In a request they override the variant's.",
    "type": "object",
    "additionalProperties": False,
    "properties": {name: json_schema(setting) for name, setting in SETTINGS.items()},
}

KINDS: dict[Any, Kind] = {
    bool: fields.as_is(bool, "true or false", {"type": "boolean"}),
    str: _TEXT,
    Note: fields.text(MAX_NOTE_LENGTH),
    Reference: _REFERENCE,
    Settings: fields.as_is(dict, "an object of settings", _RULES).titled("Rules"),
    PlayerId: _PLAYER,
    tuple[PlayerId, ...]: fields.list_of(_PLAYER, MOST_PLAYERS_READ).titled(
        "Players", description="Ids in seat order."
    ),
    Card: _CARD,
    Cut: Kind(parse_cut, _CARD.schema, str, "Card"),
    Cards: _CARDS,
    SomeCards: Kind(_some_cards, _CARDS.schema, spell, "Cards"),
    Groups: _GROUPS,
    Points: _POINTS,
    PointsRuled: Kind(
        lambda value: (_POINTS_BY_PLAYER if isinstance(value, dict) else _POINTS).read(value),
        {"oneOf": [_POINTS, _POINTS_BY_PLAYER]},
    ),
    Stake: amount(0, MOST_STAKED).titled("Stake"),
    Percent: amount(0, 100).titled("Percent"),
    Amount: amount(-MOST_SETTLED, MOST_SETTLED).titled("Amount"),
    Payout: amount(0, MOST_SETTLED).titled("Payout"),
    Decimals: fields.integer(0, MAX_CURRENCY_DECIMALS).titled(
        "CurrencyDecimals",
        description="Sets the minor unit. Only a point's value may be finer than it.",
    ),
}
