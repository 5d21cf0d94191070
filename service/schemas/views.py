"""One player's view of a deal in progress."""

from dataclasses import dataclass, replace

from marshmallow.fields import Boolean, Integer, List, Nested, String

from service.schemas.base import AnswerSchema
from service.schemas.cards import CardName, CardNames
from service.schemas.common import Answer, ReportedSchema, WholeAnswerSchema
from service.schemas.fields import Choice, doc
from service.schemas.moves import LegalMoveSchema, MoveOfAPlayer, Prompts
from service.schemas.names import PlayerId
from service.schemas.replays import RecordSchema, ReplayRequest
from service.wire.limits import MAX_MOVES
from solver.deal import Outcome
from solver.inputs import LEFT_OUT, LeftOut
from solver.play.deal import View
from solver.play.record import LegalMove, Phase, PlayersMove

_ROOM_TO_END = 20  # Moves that are kept for calling a deal off, or for the losers' groups.


@dataclass(frozen=True, kw_only=True)
class ViewRequest(ReplayRequest):
    player: str
    move: PlayersMove | None = None

    @property
    def own_move(self) -> PlayersMove | None:
        return self.move and replace(self.move, player=self.player)


class ViewRequestSchema(ReportedSchema[ViewRequest], RecordSchema[ViewRequest]):
    """A record, as for a replay, and the player whose view is wanted."""

    builds = ViewRequest

    player = PlayerId(required=True)
    move = MoveOfAPlayer(
        metadata=doc("A move as this player sent it. It is made after `moves`, if it is legal.")
    )


@dataclass
class ViewAnswer(Answer):
    request: ViewRequest
    view: View

    @property
    def accepted_move(self) -> LegalMove | None:
        move = self.request.own_move
        return LegalMove(move, None) if move else None

    @property
    def needs_void(self) -> bool | None:
        is_full = len(self.request.moves) >= MAX_MOVES - _ROOM_TO_END
        return (is_full and self.view.to_play is not None) or None

    @property
    def wild_joker(self) -> str | LeftOut | None:
        return self._cut(0)

    @property
    def second_wild_joker(self) -> str | LeftOut | None:
        return self._cut(1)

    def _cut(self, index: int) -> str | LeftOut | None:
        if index >= self.rules.wild_ranks:
            return LEFT_OUT
        return None if (cut := self.view.table.cuts[index]) is None else str(cut)


class SeatInViewSchema(AnswerSchema):
    id = String(required=True)
    hand_size = Integer(required=True)
    outcome = Choice(Outcome, "Outcome", required=True)


class ViewSchema(WholeAnswerSchema):
    """All that one player may know. It can be sent to that player as it is."""

    class Meta:
        exclude = ("meta", "receipt")  # Either may hold what the player must not see.

    player = String(attribute="view.player", required=True)
    hand = CardNames(attribute="view.hand", required=True)
    to_play = String(
        attribute="view.to_play",
        required=True,
        allow_none=True,
        metadata=doc("Null once play is over."),
    )
    phase = Choice(Phase, attribute="view.phase", required=True)
    wild_joker = String(allow_none=True, metadata=doc("As the record or its seeds give it."))
    second_wild_joker = String(allow_none=True, metadata=doc("Null while it is closed."))
    jokers = CardNames(attribute="view.jokers", required=True)
    first_upcard = CardName(
        attribute="view.first_upcard", metadata=doc("The card that opened the waste.")
    )
    waste = CardNames(attribute="view.waste", required=True, metadata=doc("Top first."))
    stock_size = Integer(attribute="view.stock_size", required=True)
    table_melds = List(
        CardNames(),
        attribute="view.table_melds",
        metadata=doc("In `basic`, the melds. For a defender in gin, the knocker's groups."),
    )
    still_in = List(
        String(),
        attribute="view.still_in",
        required=True,
        metadata=doc("Those whose `outcome` is `in_play`."),
    )
    players = List(Nested(SeatInViewSchema), attribute="view.seats", required=True)
    legal_moves = Prompts(
        attribute="view.legal_moves",
        required=True,
        metadata=doc("This player's own. A move that puts cards down is listed without them."),
    )
    needs_reshuffle = Boolean(
        attribute="view.needs_reshuffle",
        required=True,
        metadata=doc("The stock is empty, and the platform should add the move `reshuffle`."),
    )
    needs_void = Boolean(
        metadata=doc("The record is nearly too long, and the platform should add the move `void`.")
    )
    accepted_move = Nested(
        LegalMoveSchema, metadata=doc("The request's `move`, as the platform should record it.")
    )
