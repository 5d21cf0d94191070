"""A deal to be settled, and its settlement."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, NotRequired

from typing_extensions import TypeAliasType, TypedDict

from service.schemas.answer_parts import About, MetaJson, MoneyJson, Signable, echo, given, stamp
from service.schemas.fields import (
    CardsField,
    Choice,
    Flag,
    GroupsField,
    ListOf,
    Metadata,
    PlayerId,
    Stake,
    doc,
)
from service.schemas.hands import LayOffSchema, VerdictJson, write_verdict
from service.schemas.reader import Nested, RequestSchema, Tagged
from service.schemas.request_parts import (
    CutsSchema,
    PlayRequest,
    PlaySchema,
    Reported,
    ReportedSchema,
    StakesSchema,
)
from solver.deal import MAY_BE_FIRST, Deal, InAnyGame, Outcome, PlayerResult, Seat, Settlement
from solver.games import GAMES
from solver.rules.rules import Rules


class SeatSchema(RequestSchema[Seat]):
    """A show and a losing hand need `groups` or `cards`. The last player left in needs neither.

    Cards of a player who is out are counted against the shoe, and in `basic` are paid for. An
    audit assumes nothing that a seat leaves out.
    """

    builds = Seat

    outcome = Choice(Outcome, "Outcome", required=True)
    id = PlayerId(required=True)
    groups = GroupsField()
    cards = CardsField()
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


CHARGES = [*InAnyGame, *(charge for game in GAMES.values() for charge in game.charges)]
ChargeJson = TypeAliasType("ChargeJson", Annotated[str, About(enum=list(map(str, CHARGES)))])


class LineJson(TypedDict):
    id: str
    points: int
    basis: ChargeJson
    value: Annotated[int, About("What its value cards collect from each other player still in.")]
    net: Annotated[int, About("Points gained in all, or if negative, lost. `amount` follows it.")]
    deadwood: NotRequired[Annotated[int, About("In gin, where the cards are known.")]]
    amount: NotRequired[MoneyJson]
    point_value: NotRequired[
        Annotated[MoneyJson, About("Where this loser paid at a value of their own.")]
    ]
    hand: VerdictJson | None
    meta: NotRequired[MetaJson]


class TransferJson(TypedDict):
    payer: str
    payee: str | None
    points: int
    basis: ChargeJson


class SettlementJson(TypedDict):
    winner: Annotated[str | None, About("Null in a deal that nobody won.")]
    rake: Annotated[
        MoneyJson | None,
        About("Null without a `point_value`. With the amounts, it adds up to zero."),
    ]
    players: list[LineJson]
    transfers: Annotated[list[TransferJson], About("Who pays whom, in points.")]
    final: NotRequired[
        Annotated[
            bool, About("Only in a replay. False while a loser may still submit, and so change it.")
        ]
    ]


def write_settlement(deal: Settlement, seats: Iterable[Seat] = ()) -> SettlementJson:
    nets, metas = deal.nets, {seat.id: seat.meta for seat in seats}

    def money(units: int | None) -> str | None:
        return None if units is None or not deal.stakes else deal.stakes.currency.spell(units)

    def line(result: PlayerResult) -> LineJson:
        own_value = None if result.point_value is None else f"{result.point_value:f}"
        return {
            "id": result.id,
            "points": result.points,
            "basis": result.basis,
            "value": result.value,
            "net": nets[result.id],
            **given(deadwood=result.deadwood, amount=money(result.amount), point_value=own_value),
            "hand": write_verdict(result.hand) if result.hand else None,
            **given(meta=metas.get(result.id)),
        }

    return {
        "winner": deal.winner,
        "rake": money(deal.rake),
        "players": list(map(line, deal.results)),
        "transfers": [
            {"payer": payer, "payee": payee, "points": points, "basis": basis}
            for payer, payee, points, basis in deal.transfers
        ],
    }


class DealAnswerJson(SettlementJson, Signable):
    pass


def write_deal(request: DealRequest, deal: Settlement, rules: Rules) -> DealAnswerJson:
    return {**echo(request), **write_settlement(deal, request.players), **stamp(rules)}
