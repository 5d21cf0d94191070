"""The record of a deal, and what replaying it finds."""

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from marshmallow.fields import Boolean, Integer, List, Nested, String

from service.schemas.base import AnswerSchema
from service.schemas.cards import Card, CardName, CardNames, Cards
from service.schemas.common import (
    Answer,
    CautionSchema,
    CutsSchema,
    EchoSchema,
    PlayRequest,
    PlaySchema,
    Reported,
    ReportedSchema,
    StakesSchema,
    WholeAnswerSchema,
    Worded,
)
from service.schemas.deals import SettlementAnswer, SettlementSchema
from service.schemas.fields import ByPlayer, Choice, WholeNumber, doc
from service.schemas.hands import VerdictAnswer, VerdictSchema
from service.schemas.money import Stake
from service.schemas.moves import MOVE_NAMES, LegalMoveSchema, Moves
from service.schemas.names import PlayerId, Players
from service.schemas.problems import VIOLATIONS
from service.schemas.shuffles import SeededDeal, SeededDealSchema, Shuffle
from service.wire.strict_json import Json
from solver import cards
from solver.cards import NAMES, spell
from solver.deal import Outcome
from solver.inputs import Remarks
from solver.notation import MAX_CARDS
from solver.play.record import Phase, Record, Replay, TableNow, Turn, Violation

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class ReplayRequest(Record, PlayRequest, Reported):
    def remarks_on(self, move: int) -> Remarks:
        """A record with no moves can still be illegal at the first, by who is to play."""
        return self.moves[move] if self.moves else Remarks()


class RecordSchema(StakesSchema[T], CutsSchema[T], PlaySchema[T]):
    open_card = Card(
        metadata=doc("The card that opened the waste. There is none under `eleventh_card`.")
    )
    point_value_step = Stake(
        metadata=doc(
            "Raise rummy: added to `point_value` each time play comes round to the starting seat."
        )
    )
    point_value_max = Stake(metadata=doc("Raise rummy: the most that a point comes to be worth."))
    players = Players(required=True)
    shuffle = Shuffle()
    # Shown as never null, or a generated client's class for it would change its name.
    hands = ByPlayer(Cards(), metadata={"type": "object"})
    stock = Cards(metadata=doc("Top first, as much of it as is known."))
    stock_size = WholeNumber(0, MAX_CARDS, metadata=doc("If `stock` is not all of it."))
    toss = ByPlayer(Card())
    first_player = PlayerId(
        metadata=doc("By default the seeds' choice, the toss's winner, or else the first seat.")
    )
    moves = Moves()


class ReplayRequestSchema(ReportedSchema[ReplayRequest], RecordSchema[ReplayRequest]):
    """It needs `hands`, `stock` or `stock_size`, the cuts and `open_card`, or else `shuffle`.

    With both, the cards that it lists are checked against the seeds.
    """

    builds = ReplayRequest


class IllegalMove(NamedTuple):
    move: int
    code: str
    detail: str
    remarks: Remarks

    @classmethod
    def of(cls, violation: Violation, request: ReplayRequest) -> "IllegalMove":
        move, fact = violation
        return cls(move, fact.code, str(fact), request.remarks_on(move))


class ShowAnswer(NamedTuple):
    player: str
    move: int
    hand: VerdictAnswer
    remarks: Remarks


class DealtHand(NamedTuple):
    player: str
    hand: cards.Cards


@dataclass
class ReplayAnswer(Answer):
    request: ReplayRequest
    replay: Replay

    @property
    def legal(self) -> bool:
        return self.replay.violation is None

    @property
    def violation(self) -> IllegalMove | None:
        return self.replay.violation and IllegalMove.of(self.replay.violation, self.request)

    @property
    def settlement(self) -> SettlementAnswer | None:
        settlement = self.replay.settlement
        return SettlementAnswer(settlement, final=self.replay.is_final) if settlement else None

    @property
    def shows(self) -> list[ShowAnswer]:
        return [
            ShowAnswer(player, move, VerdictAnswer(hand), self.request.remarks_on(move))
            for player, move, hand in self.replay.shows
        ]

    @property
    def dealt(self) -> list[DealtHand]:
        hands = {**self.replay.layout.hands, **(self.request.hands or {})}
        return [DealtHand(player, hands[player]) for player in self.request.players]

    @property
    def open_card(self) -> cards.Card | None:
        listed = self.request.open_card
        return self.replay.layout.open_card if listed is None else listed

    @property
    def from_seeds(self) -> SeededDeal | None:
        seeds = self.request.shuffle
        return SeededDeal(seeds, self.replay.layout) if seeds else None

    @property
    def jokers(self) -> list[cards.Card]:
        return sorted(self.replay.table.before_second_joker().jokers)

    @property
    def second_jokers(self) -> list[cards.Card]:
        return sorted(self.replay.table.jokers.difference(self.jokers))

    @property
    def turns(self) -> list[tuple[Turn, Remarks]]:
        return [(turn, self.request.remarks_on(turn.move)) for turn in self.replay.turns]

    @property
    def warnings(self) -> list[Worded]:
        return [Worded.of(fact) for fact in self.replay.warnings]

    @property
    def state(self) -> TableNow:
        return self.replay.table_now()


class IllegalMoveSchema(EchoSchema):
    """The first illegal move."""

    move = Integer(required=True, metadata=doc("An index into `moves`."))
    code = Choice(VIOLATIONS, required=True)
    detail = String(required=True)


class ShowSchema(EchoSchema):
    player = String(required=True)
    move = Integer(required=True)
    hand = Nested(VerdictSchema, required=True)


class DealtHandSchema(AnswerSchema):
    player = String(required=True)
    hand = CardNames(required=True)


class TurnSchema(EchoSchema):
    """A turn, or a drop or leaving out of turn, and the table after it."""

    player = String(required=True)
    move = Integer(required=True, metadata=doc("The index of its last move."))
    ended_by = Choice(MOVE_NAMES, "Action", required=True)
    drew = CardName(required=True, allow_none=True)
    drew_from = String(
        data_key="from",
        required=True,
        allow_none=True,
        metadata=doc("`stock` or `waste`, if a card was drawn."),
    )
    discarded = CardName(required=True, allow_none=True)
    hand = CardNames(
        required=True, metadata=doc("This player's. The other hands are as they last were.")
    )
    outcome = Choice(
        Outcome,
        "Outcome",
        required=True,
        allow_none=True,
        metadata=doc("Null while the player plays on."),
    )
    open_card = CardName(required=True, allow_none=True)
    stock_size = Integer(required=True)
    table_melds = List(CardNames(), metadata=doc("In `basic`, when they have changed."))
    second_joker_open = Boolean()

    def write(self, obj: tuple[Turn, Remarks]) -> Json:
        # Built directly: a long record has thousands, and field by field each costs 4 times more.
        turn, remarks = obj
        written: Json = {
            "player": turn.player,
            "move": turn.move,
            "ended_by": turn.ended_by,
            "drew": _name(turn.drew),
            "from": turn.drew_from,
            "discarded": _name(turn.discarded),
            "hand": spell(turn.hand),
            "outcome": turn.out,
            "open_card": _name(turn.open_card),
            "stock_size": turn.stock_size,
        }
        sometimes = {
            "table_melds": None if turn.table_melds is None else list(map(spell, turn.table_melds)),
            "second_joker_open": turn.second_joker_open or None,
            "id": remarks.id,
            "at": remarks.at,
            "meta": remarks.meta,
        }
        return written | {key: value for key, value in sometimes.items() if value is not None}


def _name(card: cards.Card | None) -> str | None:
    return None if card is None else NAMES[card]


class TableNowSchema(AnswerSchema):
    """The deal after its last legal move."""

    to_play = String(required=True, allow_none=True, metadata=doc("Null once play is over."))
    phase = Choice(Phase, required=True)
    hands = ByPlayer(CardNames(), required=True)
    open_card = CardName(required=True, allow_none=True)
    stock_size = Integer(required=True)
    legal_moves = List(Nested(LegalMoveSchema), required=True)


class ReplaySchema(WholeAnswerSchema):
    legal = Boolean(required=True)
    violation = Nested(IllegalMoveSchema, required=True, allow_none=True)
    settlement = Nested(
        SettlementSchema,
        required=True,
        allow_none=True,
        metadata=doc("Null if the record is unfinished or illegal."),
    )
    shows = List(Nested(ShowSchema), required=True)
    dealt = List(
        Nested(DealtHandSchema),
        required=True,
        metadata=doc("The hands before the first move, in seat order."),
    )
    open_card = CardName(
        required=True, allow_none=True, metadata=doc("Null under `eleventh_card`.")
    )
    from_seeds = Nested(SeededDealSchema, metadata=doc("If the record has `shuffle`."))
    jokers = CardNames(required=True, metadata=doc("The cards that are jokers from the start."))
    second_jokers = CardNames(
        required=True,
        metadata=doc("The cards that become jokers too, from a turn with `second_joker_open`."),
    )
    turns = List(Nested(TurnSchema), required=True)
    state = Nested(TableNowSchema, required=True)
    warnings = List(Nested(CautionSchema), required=True)
