"""A deal to be settled, and its settlement."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from marshmallow import fields
from marshmallow.fields import Boolean, Integer, List, String

from service.schemas.arrangements import LayOffSchema
from service.schemas.base import AnswerSchema, Nested, RequestSchema, Tagged
from service.schemas.cards import Cards, Groups
from service.schemas.common import (
    Answer,
    CutsSchema,
    PlayRequest,
    PlaySchema,
    Reported,
    ReportedSchema,
    StakesSchema,
    WholeAnswerSchema,
)
from service.schemas.fields import Choice, Flag, ListOf, doc
from service.schemas.hands import VerdictAnswer, VerdictSchema
from service.schemas.money import Money, Stake
from service.schemas.names import Metadata, PlayerId
from service.wire.strict_json import Json
from solver.deal import MAY_BE_FIRST, Deal, InAnyGame, Outcome, PlayerResult, Seat, Settlement
from solver.games import GAMES


class SeatSchema(RequestSchema[Seat]):
    """A show and a losing hand need `groups` or `cards`. The last player left in needs neither.

    Cards of a player who is out are counted against the shoe, and in `basic` are paid for. An
    audit assumes nothing that a seat leaves out.
    """

    builds = Seat

    outcome = Choice(Outcome, "Outcome", required=True)
    id = PlayerId(required=True)
    groups = Groups()
    cards = Cards()
    second_joker_open = Flag(
        metadata=doc("With `show`. False marks a show made before the second joker opened.")
    )
    had_turn = Flag(
        metadata=doc(
            "With `in_play`. False halves the score under `deal_show`. A settlement takes true by "
            "default."
        )
    )
    first_turn = Flag(
        metadata=doc(
            "With `drop`, `left_table` or `missed_turns`. True if the player gave up before "
            "playing, or missed out with no draw. To settle, a `drop` needs it, and for the "
            "others it is false by default."
        )
    )
    submitted = Flag(
        metadata=doc(
            "With `in_play`. False for a loser who submitted no groups: see `unsubmitted_hand`. "
            "A settlement takes true by default."
        )
    )
    lay_offs = ListOf(
        Nested(LayOffSchema), metadata=doc("With `in_play`. In gin, beside a defender's `groups`.")
    )
    point_value = Stake(
        metadata=doc("Raise rummy: what this loser pays a point, if not the deal's.")
    )
    meta = Metadata()


ONLY_WITH = {
    "second_joker_open": [Outcome.SHOW],
    "had_turn": [Outcome.IN_PLAY],
    "first_turn": list(MAY_BE_FIRST),
    "submitted": [Outcome.IN_PLAY],
    "lay_offs": [Outcome.IN_PLAY],
}
SEAT = Tagged(
    SeatSchema,
    "outcome",
    dict.fromkeys(Outcome, Seat),
    without={
        outcome: [name for name, outcomes in ONLY_WITH.items() if outcome not in outcomes]
        for outcome in Outcome
    },
    usual={"had_turn": True, "first_turn": False, "submitted": True},
)


@dataclass(frozen=True, kw_only=True)
class DealRequest(Deal, PlayRequest, Reported):
    pass


class DealRequestSchema(
    ReportedSchema[DealRequest],
    StakesSchema[DealRequest],
    CutsSchema[DealRequest],
    PlaySchema[DealRequest],
):
    builds = DealRequest

    players = ListOf(SEAT, required=True)
    void = Flag(metadata=doc("True calls the deal off: no winner, no points and no rake."))


class Line(NamedTuple):
    """One player's part of a settlement."""

    result: PlayerResult
    net: int
    amount: Decimal | None
    hand: VerdictAnswer | None
    meta: Json | None


@dataclass
class SettlementAnswer:
    deal: Settlement
    final: bool | None = None
    seats_meta: Mapping[str, Json | None] = field(default_factory=dict)

    @property
    def rake(self) -> Decimal | None:
        return self._amount(self.deal.rake)

    @property
    def players(self) -> list[Line]:
        nets = self.deal.nets
        return [
            Line(
                result,
                nets[result.id],
                self._amount(result.amount),
                result.hand and VerdictAnswer(result.hand),
                self.seats_meta.get(result.id),
            )
            for result in self.deal.results
        ]

    def _amount(self, units: int | None) -> Decimal | None:
        stakes = self.deal.stakes
        return None if units is None or stakes is None else stakes.currency.amount(units)


@dataclass
class DealAnswer(SettlementAnswer, Answer):
    pass


class Charge(Choice):
    def __init__(self, **options: Any) -> None:
        of_each_game = (charge for game in GAMES.values() for charge in game.charges)
        super().__init__([*InAnyGame, *of_each_game], "Charge", **options)


class LineSchema(AnswerSchema):
    id = String(attribute="result.id", required=True)
    points = Integer(attribute="result.points", required=True)
    basis = Charge(attribute="result.basis", required=True)
    value = Integer(
        attribute="result.value",
        required=True,
        metadata=doc("What its value cards collect from each other player still in."),
    )
    net = Integer(
        required=True,
        metadata=doc("Points gained in all, or if negative, lost. `amount` follows it."),
    )
    deadwood = Integer(
        attribute="result.deadwood", metadata=doc("In gin, where the cards are known.")
    )
    amount = Money()
    point_value = Money(
        attribute="result.point_value",
        metadata=doc("Where this loser paid at a value of their own."),
    )
    hand = fields.Nested(VerdictSchema, required=True, allow_none=True)
    meta = Metadata()


class TransferSchema(AnswerSchema):
    payer = String(required=True)
    payee = String(required=True, allow_none=True)
    points = Integer(required=True)
    basis = Charge(required=True)


class SettlementSchema(AnswerSchema):
    winner = String(
        attribute="deal.winner",
        required=True,
        allow_none=True,
        metadata=doc("Null in a deal that nobody won."),
    )
    rake = Money(
        required=True,
        allow_none=True,
        metadata=doc("Null without a `point_value`. With the amounts, it adds up to zero."),
    )
    players = List(fields.Nested(LineSchema), required=True)
    transfers = List(
        fields.Nested(TransferSchema),
        attribute="deal.transfers",
        required=True,
        metadata=doc("Who pays whom, in points."),
    )
    final = Boolean(
        metadata=doc("Only in a replay. False while a loser may still submit, and so change it.")
    )


class DealAnswerSchema(SettlementSchema, WholeAnswerSchema):
    pass
