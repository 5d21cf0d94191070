"""The moves of a record. Each game declares its own, and one schema has the fields of all."""

from collections.abc import Iterable
from typing import Any

from marshmallow.fields import Integer

from service.schemas.arrangements import LayOffSchema
from service.schemas.base import Nested, Tagged
from service.schemas.cards import Card, Cards, Groups, SomeCards
from service.schemas.common import RemarksSchema
from service.schemas.fields import Choice, Field, Flag, ListOf, WholeNumber, doc, ref
from service.schemas.names import PlayerId
from service.wire.limits import MAX_MOVES
from service.wire.strict_json import Json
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


class MoveField(Tagged[Move]):
    """A live server sends every move again after each one, so a move is built directly."""

    def __init__(self) -> None:
        super().__init__(MoveSchema, "move", {move.name: move for move in MOVES})
        self._kinds = {
            name: (
                schema.builds,
                {
                    key: (each.attribute or each.name, each.read)
                    for key, each in schema.by_key.items()
                },
                schema.required_keys,
            )
            for name, schema in self.schemas.items()
        }

    def read(self, value: Any) -> Move:
        try:
            builds, readers, required = self._kinds[value["move"]]
            # As pickle would. A frozen class's __init__ costs more than all the rest.
            state = vars(move := object.__new__(builds))
            for key, sent in value.items():
                if key != "move":
                    name, read = readers[key]
                    state[name] = read(sent)
            if value.keys() >= required:
                return move
        except (Refusal, KeyError, TypeError):
            pass  # The general reader takes nulls, and says what is wrong.
        return super().read(value)


MOVE = MoveField()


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


class LegalMoveSchema(MoveSchema):
    """A move that may be made next."""

    is_in_answers = True

    costs = Integer(metadata=doc("What a drop or leaving costs. Do not send it back."))

    def on_bind_field(self, field_name: str, field_obj: Any) -> None:
        field_obj.allow_none = False  # A request may send nulls, but an answer leaves them out.

    def dump(self, obj: LegalMove, **_: Any) -> Json:
        return MOVE.write(obj.move) | ({} if obj.costs is None else {"costs": obj.costs})


class Prompts(Field[Iterable[Option]]):
    """The moves in a view. It has one for each card of a hand, so they are built directly."""

    json_schema = {"type": "array", "items": ref("LegalMove")}

    def write(self, value: Iterable[Option]) -> list[Json]:
        written: list[Json] = []
        for prompt in value:
            move: Json = {"move": prompt.move.name, "player": prompt.player}
            for key, given in ("from", prompt.pile), ("meld", prompt.meld), ("costs", prompt.costs):
                if given is not None:
                    move[key] = given
            if prompt.discards is None:
                written.append(move)
            else:
                key = "card" if prompt.move is Discard else "discard"
                written += [{**move, key: NAMES[card]} for card in prompt.discards]
        return written
