"""The moves of a record. Each game declares its own, and one schema has the fields of all."""

from collections.abc import Iterable
from typing import Annotated, Any

from typing_extensions import TypeAliasType

from service.limits import MAX_MOVES
from service.schemas.answer_parts import About, given
from service.schemas.fields import (
    CardField,
    CardsField,
    Choice,
    Flag,
    GroupsField,
    ListOf,
    PlayerId,
    SomeCards,
    WholeNumber,
    doc,
)
from service.schemas.hands import LayOffSchema
from service.schemas.reader import Nested, Tagged
from service.schemas.request_parts import RemarksSchema
from service.strict_json import Json
from solver.cards import NAMES
from solver.errors import Refusal
from solver.games import MOVES
from solver.notation import MAX_CARDS
from solver.pacing import paced_in_lots
from solver.play.record import Discard, LegalMove, Move, Option, PlayersMove

MOVE_NAMES = [move.name for move in MOVES]
_OF_THE_PLATFORM = [move.name for move in MOVES if not issubclass(move, PlayersMove)]


class MoveSchema(RemarksSchema[Move]):
    builds = Move

    move = Choice(MOVE_NAMES, attribute="name", required=True)
    player = PlayerId()
    pile = Choice(["stock", "waste"], data_key="from", metadata=doc("The pile that is drawn from."))
    card = CardField(
        metadata=doc("The card that is discarded, or that the platform logged as drawn.")
    )
    discard = CardField(
        metadata=doc(
            "The card laid aside. A `knock` leaves it out only for big gin. For a `miss` it is "
            "the automatic discard, if the player had drawn."
        )
    )
    groups = GroupsField(metadata=doc("A `knock` with none is melded at its best."))
    lay_offs = ListOf(
        Nested(LayOffSchema), metadata=doc("In gin: each `meld` is one of the knocker's groups.")
    )
    meld = WholeNumber(0, MAX_CARDS, metadata=doc("Counted from 0, in the order put down."))
    cards = SomeCards()
    stock = CardsField(metadata=doc("The new stock, top first, as much of it as is known."))
    whole = Flag(metadata=doc("True says that `stock` is all of it, so a card missing is illegal."))


MOVE = Tagged(MoveSchema, "move", {move.name: move for move in MOVES})


class MoveOfAPlayer(Nested[Move]):
    """A move as a player sent it, less all that is not the player's to say."""

    def __init__(self, **options: Any) -> None:
        super().__init__(MoveSchema, **options)

    def read(self, value: object) -> Move:
        if not isinstance(value, dict):
            return MOVE.read(value)
        kind = value.get("move")
        if kind in _OF_THE_PLATFORM:
            raise Refusal("unknown_value", f"Only the platform can {kind}.", "move")
        ignored = ("id", "at", "meta", "costs", *["card"] * (kind == "draw"))
        own = {name: each for name, each in value.items() if name not in ignored}
        return MOVE.read(own | {"player": "the viewer"})

    def write(self, value: Move) -> Json:
        return MOVE.write(value)


class Moves(ListOf[Move]):
    def __init__(self) -> None:
        super().__init__(MOVE, MAX_MOVES, required=True)

    def pace(self, items: list[object]) -> Iterable[object]:
        return paced_in_lots(items)


# It has the fields of a move in a request, and `costs`.
LegalMoveJson = TypeAliasType("LegalMoveJson", Json)
ActionJson = TypeAliasType("ActionJson", Annotated[str, About(enum=MOVE_NAMES)])


def write_legal_move(legal: LegalMove) -> LegalMoveJson:
    return {**MOVE.write(legal.move), **given(costs=legal.costs)}


def write_options(options: Iterable[Option]) -> list[LegalMoveJson]:
    written: list[Json] = []
    for option in options:
        move: Json = {"move": option.move.name, "player": option.player}
        move |= given(**{"from": option.pile}, meld=option.meld, costs=option.costs)
        if option.discards is None:
            written.append(move)
        else:
            key = "card" if option.move is Discard else "discard"
            written += [{**move, key: NAMES[card]} for card in option.discards]
    return written
