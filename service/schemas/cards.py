"""The fields that hold cards. A request may spell them in many ways, and an answer has one."""

from collections.abc import Iterable
from typing import Any

from service.schemas.fields import Field, ref
from service.wire.strict_json import dumps
from solver import cards, notation, typed_hand
from solver.cards import NAMES, spell
from solver.errors import Refusal
from solver.notation import MAX_CARDS


class Card(Field[cards.Card]):
    component = "Card"
    json_schema = {
        "description": "Such as `AS`, `10H`, or `JK` for a printed joker. Any other spelling that "
        "can mean only one thing is read too, and so is an object with a `rank` and a `suit`, "
        "or an `r` and an `s`.",
        "type": "string",
        "x-also": [
            {"type": "object", "required": ["rank"]},
            {"type": "object", "required": ["r"]},
            {"type": "integer"},
        ],
    }

    read = staticmethod(notation.parse_card)

    def write(self, value: cards.Card) -> str:
        return NAMES[value]


class Cut(Field[Any]):
    """The card cut for the joker, or its bare rank. Null or "none" says that there is none."""

    json_schema = {**Card.json_schema, "type": ["string", "null"]}

    def read(self, value: object) -> cards.Cut | None:
        is_none = isinstance(value, str) and value.strip().lower() == "none"
        if is_none and str(value).strip() not in notation.platform_names.get():
            return None
        return notation.parse_cut(value)

    def write(self, value: cards.Cut) -> str:
        return str(value)


class Cards(Field[cards.Cards]):
    component = "Cards"
    json_schema = {
        "description": "One string of cards, parted by spaces or commas, is read too.",
        "type": "array",
        "maxItems": MAX_CARDS,
        "items": Card(),
        "x-also": [{"type": "string"}],
    }

    def read(self, value: object) -> cards.Cards:
        return notation.parse_cards(value)

    def write(self, value: cards.Cards) -> list[str]:
        return spell(value)


class SomeCards(Cards):
    def read(self, value: object) -> cards.Cards:
        if not (read := super().read(value)):
            raise Refusal("wrong_card_count", "This move needs at least one card.")
        return read


class Groups(Field[cards.Groups]):
    json_schema = {
        "description": "Loose cards may stand in any group. An empty group is ignored but keeps "
        "its place. One string with `|` between the groups is read too.",
        "type": "array",
        "maxItems": MAX_CARDS,
        "items": Cards(),
        "x-also": [
            {"type": "string"},
            {"type": "array", "items": {"anyOf": [ref("Cards"), ref("Card")]}},
        ],
    }

    def read(self, value: object) -> cards.Groups:
        return notation.parse_groups(value)

    def write(self, value: cards.Groups) -> list[list[str]]:
        return [spell(group) for group in value]


class TypedHand(Field[typed_hand.TypedHand]):
    json_schema = {"type": "string", "maxLength": typed_hand.MAX_TEXT}

    def read(self, value: object) -> typed_hand.TypedHand:
        return typed_hand.parse_hand(value)

    def write(self, value: typed_hand.TypedHand) -> str:
        groups = [spell(group) for group in value.groups or ()]
        return dumps(groups or spell(value.cards or ())).decode()


class CardName(Card):
    """A card in an answer."""

    component = ""
    json_schema = {"type": "string", "pattern": "^(JK|([2-9AJQK]|10)[SHDC])$"}


class CardNames(Field[Iterable[cards.Card]]):
    component = "CardNames"
    json_schema = {"type": "array", "items": CardName()}

    def write(self, value: Iterable[cards.Card]) -> list[str]:
        return spell(value)
