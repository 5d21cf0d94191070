"""The moves of a record. Each game declares its own, and one schema has the fields of all."""

from typing import Any

from marshmallow.fields import Integer

from service.schemas.arrangements import LayOffSchema
from service.schemas.base import Nested, Tagged
from service.schemas.cards import Card, Cards, Groups, SomeCards
from service.schemas.common import RemarksSchema
from service.schemas.fields import Choice, Flag, ListOf, WholeNumber, doc
from service.schemas.names import PlayerId
from service.wire.strict_json import Json
from solver.core.notation import MAX_CARDS
from solver.games import MOVES
from solver.play.moves import Move, Prompt
from solver.play.record import LegalMove

MOVE_NAMES = [move.name for move in MOVES]


class MoveSchema(RemarksSchema[Move]):
    builds = Move

    move = Choice(MOVE_NAMES, attribute="name", required=True)
    player = PlayerId()
    pile = Choice(["stock", "waste"], data_key="from", metadata=doc("The pile that is drawn from."))
    card = Card(metadata=doc("The card that is discarded, or that the platform logged as drawn."))
    discard = Card(
        metadata=doc(
            "The card laid aside. A `knock` leaves it out only for big gin. For a `miss` it is "
            "the automatic discard, if the player had drawn."
        )
    )
    groups = Groups(metadata=doc("A `knock` with none is melded at its best."))
    lay_offs = ListOf(
        Nested(LayOffSchema), metadata=doc("In gin: each `meld` is one of the knocker's groups.")
    )
    meld = WholeNumber(0, MAX_CARDS, metadata=doc("Counted from 0, in the order put down."))
    cards = SomeCards()
    stock = Cards(metadata=doc("The new stock, top first, as much of it as is known."))
    whole = Flag(metadata=doc("True says that `stock` is all of it, so a card missing is illegal."))


MOVE = Tagged(MoveSchema, "move", {move.name: move for move in MOVES})


class LegalMoveSchema(MoveSchema):
    """A move that may be made next."""

    is_in_answers = True

    costs = Integer(metadata=doc("What a drop or leaving costs. Do not send it back."))

    def on_bind_field(self, field_name: str, field_obj: Any) -> None:
        field_obj.allow_none = False  # A request may send nulls, but an answer leaves them out.

    def dump(self, obj: LegalMove | Prompt, **_: Any) -> Json:
        if isinstance(obj, Prompt):
            written = {
                "move": obj.move.name,
                "player": obj.player,
                "from": obj.pile,
                "meld": obj.meld,
            }
            return {key: value for key, value in written.items() if value is not None}
        return MOVE.write(obj.move) | ({} if obj.costs is None else {"costs": obj.costs})
