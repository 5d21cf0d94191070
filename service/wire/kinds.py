"""The kind of field for each type that an input can declare."""

from contextlib import suppress
from decimal import Decimal
from typing import Annotated, Any

from service.wire import fields
from service.wire.amounts import MAX_CURRENCY_DECIMALS, MOST_SETTLED, MOST_STAKED, amount
from service.wire.fields import Kind
from service.wire.limits import MAX_META_BYTES, MAX_NOTE_LENGTH, MAX_POINTS, MOST_PLAYERS_READ
from service.wire.strict_json import Json, dumps
from solver.audit.dispute import PointsRuled
from solver.core.cards import NAMES, Card, Cards, Cut, Groups, SomeCards, spell
from solver.core.input_fields import Meta, Moment, PlayerId, Points, Reference
from solver.core.money import Amount, Decimals, Payout, Percent, Stake
from solver.core.notation import MAX_CARDS, parse_card, parse_cards, parse_cut, parse_groups
from solver.core.refusal import Refusal
from solver.core.typed_hand import MAX_TEXT, TypedHand, parse_hand
from solver.rules import SETTINGS
from solver.rules.setting import Setting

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
    return schema | {"description": setting.description}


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


def _player(value: object) -> object:
    return _TEXT.read(str(value) if type(value) is int else value)


def _meta(value: object) -> Json:
    if not isinstance(value, dict):
        raise fields.wrong_type("an object", value)
    try:
        size = len(dumps(value))
    except TypeError:
        raise Refusal("broken_text", "This holds half of a surrogate pair.") from None
    if size > MAX_META_BYTES:
        raise Refusal("too_long", f"This is {size:,} bytes, and the limit is {MAX_META_BYTES:,}.")
    return value


def _spell_groups(groups: Groups) -> list[list[str]]:
    return [spell(group) for group in groups]


def _as_text(hand: TypedHand) -> str:
    return dumps(_spell_groups(hand.groups) if hand.groups else spell(hand.cards or ())).decode()


_TEXT, _POINTS = fields.text(), fields.integer(0, MAX_POINTS)
_POINTS_BY_PLAYER = fields.by_player(_POINTS)
_NUMBER = {"x-also": [{"type": "integer"}]}
_PLAYER = Kind(_player, _TEXT.schema | _NUMBER).titled(
    "PlayerId", description="A whole number is taken too, as its digits."
)
_REFERENCE = Kind(
    lambda value: value if type(value) is int else _TEXT.read(value), _TEXT.schema | _NUMBER
).titled("Reference", description="The caller's own name, or whole number. It is echoed.")
_CARD = Kind(
    parse_card,
    {
        "description": "Such as `AS`, `10H`, or `JK` for a printed joker. Any other spelling that "
        "can mean only one thing is read too, and so is an object with a `rank` and a `suit`.",
        "type": "string",
        "x-also": [{"type": "object", "required": ["rank"]}, {"type": "integer"}],
    },
    NAMES.__getitem__,
    "Card",
)
_CARDS = Kind(
    parse_cards,
    {
        "description": "One string of cards, parted by spaces or commas, is read too.",
        "type": "array",
        "maxItems": MAX_CARDS,
        "items": _CARD,
        "x-also": [{"type": "string"}],
    },
    spell,
    "Cards",
)
_GROUPS = Kind(
    parse_groups,
    {
        "description": "Loose cards may stand in any group. An empty group is ignored but keeps "
        "its place. One string with `|` between the groups is read too.",
        "type": "array",
        "maxItems": MAX_CARDS,
        "items": _CARDS,
        "x-also": [{"type": "string"}, {"type": "array", "items": {"anyOf": [_CARDS, _CARD]}}],
    },
    _spell_groups,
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
    Moment: Kind(
        lambda value: value if type(value) in (int, Decimal) else _TEXT.read(value),
        _TEXT.schema | {"x-also": [{"type": "number"}]},
    ).titled("Moment", description="When it happened, as text or a number. It is echoed."),
    Meta: Kind(_meta, {"type": "object", "additionalProperties": True}).titled(
        "Meta", description=f"The caller's own, up to {MAX_META_BYTES:,} bytes. It is echoed."
    ),
    TypedHand: Kind(parse_hand, {"type": "string", "maxLength": MAX_TEXT}, _as_text),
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
        {"x-one-of": [_POINTS, _POINTS_BY_PLAYER]},
    ),
    Stake: amount(0, MOST_STAKED).titled("Stake"),
    Percent: amount(0, 100).titled("Percent", description="From 0 to 100, and by default 0."),
    Amount: amount(-MOST_SETTLED, MOST_SETTLED).titled("Amount"),
    Payout: amount(0, MOST_SETTLED).titled("Payout"),
    Decimals: fields.integer(0, MAX_CURRENCY_DECIMALS).titled(
        "CurrencyDecimals",
        description="Sets the minor unit. Only a point's value may be finer than it. By default 2.",
    ),
}
