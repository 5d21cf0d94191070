"""A hand, a batch of hands or a typed hand, and the verdict on it.

These schemas build their values directly. Field by field, dumping a hand's groups takes longer than
judging it. The tests hold every answer against the fields that are declared here.
"""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Literal, NamedTuple, NotRequired

from typing_extensions import TypeAliasType, TypedDict

from service import ENGINE
from service.limits import MAX_BATCH
from service.schemas.answer_parts import (
    About,
    CardName,
    CardNamesJson,
    Echoed,
    EngineJson,
    Signable,
    echo,
    given,
    name_of_card,
    stamp,
)
from service.schemas.fields import (
    CardField,
    CardsField,
    Field,
    Flag,
    GroupsField,
    ListOf,
    SomeCards,
    TypedHandField,
    WholeNumber,
    doc,
    ref,
    wrong_type,
)
from service.schemas.problems import ProblemJson
from service.schemas.reader import Nested, RequestSchema
from service.schemas.request_parts import CutsSchema, IdSchema, PlayRequest, PlaySchema
from service.strict_json import Json
from solver.cards import spell
from solver.errors import Refusal
from solver.games import game_of
from solver.hand import Arrangement, Basis, Group, Hand, LayOff, Verdict
from solver.melds import Kind
from solver.notation import MAX_CARDS
from solver.rules.rules import Rules
from solver.table import Table
from solver.typed_hand import TypedHand


class LayOffSchema(RequestSchema[LayOff]):
    builds, is_in_answers = LayOff, True

    meld = WholeNumber(0, MAX_CARDS, required=True)
    cards = SomeCards(required=True)


@dataclass(frozen=True, kw_only=True)
class HandRequest(Hand, PlayRequest):
    pass


class HandRequestSchema(CutsSchema[HandRequest], PlaySchema[HandRequest]):
    """Has one of `groups`, `cards` and `text`. `basic` takes no groups."""

    builds = HandRequest

    groups = GroupsField(metadata=doc("The hand as the player grouped it."))
    cards = CardsField(metadata=doc("Ungrouped. One extra card asks for the best discard."))
    text = TypedHandField(
        metadata=doc(
            "In place of `groups` or `cards`: the hand as a person types it. See `read_as`."
        )
    )
    may_discard = Flag(metadata=doc("Required in `basic`: has the player drawn this turn?"))
    table_melds = GroupsField(metadata=doc("The melds that cards may be laid off on."))
    lay_offs = ListOf(
        Nested(LayOffSchema),
        metadata=doc("In gin, beside a defender's `groups`: each `meld` is one of `table_melds`."),
    )
    taken_from_waste = CardField(metadata=doc("The card that cannot be this turn's discard."))


class Hands(Field[list[object]]):
    """Each is loaded when its turn comes, so that a bad one spoils no other."""

    json_schema = {
        "type": "array",
        "maxItems": MAX_BATCH,
        "items": ref("HandRequest") | {"x-also": [{}]},
    }

    def read(self, value: object) -> list[object]:
        if not isinstance(value, list):
            raise wrong_type("a list", value)
        if len(value) > MAX_BATCH:
            detail = f"A batch holds at most {MAX_BATCH:,} hands, and this has {len(value):,}."
            raise Refusal("too_long", detail)
        return value


@dataclass(frozen=True, kw_only=True)
class BatchRequest:
    hands: list[object]
    id: str | int | None = None
    meta: Json | None = None
    ruleset: str | None = None
    at: str | int | Decimal | None = None


class BatchRequestSchema(IdSchema[BatchRequest]):
    builds = BatchRequest

    hands = Hands(required=True)


class ReadRequest(NamedTuple):
    text: TypedHand


class ReadRequestSchema(RequestSchema[ReadRequest]):
    builds = ReadRequest

    text = TypedHandField(required=True)


class LayOffJson(TypedDict):
    meld: int
    cards: CardNamesJson


_WHY_NO_MELD = (
    "too_short too_long repeated_suit repeated_rank gap wraps_around ace_is_low mixed "
    "too_many_jokers only_jokers"
).split()
_WHY_NOT_VALID = (
    "no_pure_sequence too_few_sequences no_sequence_of_four invalid_group no_special_show "
    "escape_only knock_above_limit"
).split()
SPECIAL_SHOWS = ["tunnelas", "dublees", "jokers", "marriages"]
ReadAsJson = TypeAliasType("ReadAsJson", Literal["groups", "cards"])
_ReadAs = Annotated[ReadAsJson, About("Whether the hand was taken as grouped.")]


class GroupReasonJson(TypedDict):
    """Why an `invalid` group is no meld."""

    code: Annotated[str, About(enum=_WHY_NO_MELD)]
    detail: str


class GroupJson(TypedDict):
    cards: CardNamesJson
    kind: Annotated[str, About(enum=[*map(str, Kind), "empty"])]
    counted: Annotated[int, About("The card points that count in this group.")]
    card_points: NotRequired[
        Annotated[list[int], About("Card for card, where the group counts anything.")]
    ]
    stands_for: NotRequired[
        Annotated[CardNamesJson, About("Card for card, where a joker stands in.")]
    ]
    reason: NotRequired[GroupReasonJson]


def _write_group(group: Group) -> GroupJson:
    cards, kind, stands_for, reason, points = group
    if not cards:
        return {"cards": [], "kind": "empty", "counted": 0}
    written: GroupJson = {"cards": spell(cards), "kind": kind, "counted": sum(points)}
    if written["counted"]:
        written["card_points"] = list(points)
    if stands_for:
        written["stands_for"] = spell(stands_for)
    if reason:
        written["reason"] = {"code": reason.code, "detail": str(reason)}
    return written


class ArrangementJson(TypedDict):
    valid: bool
    score: Annotated[int, About("Capped, and without the loser's minimum.")]
    basis: Basis
    counted: Annotated[int, About("The card points that count, before the cap or a full count.")]
    groups: list[GroupJson]
    lay_offs: NotRequired[
        Annotated[
            list[LayOffJson],
            About(
                "In `basic` and gin. Each `meld` is an index into `table_melds`, or the knocker's "
                "groups."
            ),
        ]
    ]


def _write_arrangement(
    hand: Arrangement, *, with_lay_offs: bool, groups: list[GroupJson] | None = None
) -> ArrangementJson:
    written: ArrangementJson = {
        "valid": hand.valid,
        "score": hand.score,
        "basis": hand.basis,
        "counted": hand.counted,
        "groups": groups or [_write_group(group) for group in hand.groups],
    }
    if with_lay_offs:
        written["lay_offs"] = [{"meld": at, "cards": spell(cards)} for at, cards in hand.lay_offs]
    return written


class BestArrangementJson(ArrangementJson):
    """Its groups are melds, or what a special show or an escape rests on.

    Each card is in exactly one of its groups, its deadwood, its lay-offs and its discard.
    """

    deadwood: CardNamesJson
    deadwood_points: list[int]
    discard: CardName | None


def _write_best(
    best: Arrangement, table: Table, groups: list[GroupJson] | None
) -> BestArrangementJson:
    return {
        **_write_arrangement(best, with_lay_offs=game_of(table.rules).has_lay_offs, groups=groups),
        "deadwood": spell(best.deadwood),
        "deadwood_points": [0 if best.is_special else table.points[card] for card in best.deadwood],
        "discard": name_of_card(best.discard),
    }


class ReasonJson(TypedDict):
    code: Annotated[str, About(enum=_WHY_NOT_VALID)]
    detail: str


class VerdictJson(TypedDict):
    valid: Annotated[bool, About("As grouped; at its best for `cards`, or under `auto_arrange`.")]
    score: Annotated[int, About("The score of the arrangement that `valid` is about.")]
    penalty: Annotated[int, About("What declaring it costs: 0, or the wrong-show penalty.")]
    reasons: list[ReasonJson]
    declared: NotRequired[
        Annotated[ArrangementJson, About("Only when `groups` were sent, and in their order.")]
    ]
    best: BestArrangementJson
    jokers: Annotated[
        CardNamesJson, About("Every card that is a joker at this table, held or not.")
    ]
    value: Annotated[int, About("What its value cards collect from each other player.")]
    value_cards: NotRequired[
        Annotated[
            CardNamesJson,
            About("Under `neighbour_jokers`: the lower joker, the cut card and the upper joker."),
        ]
    ]
    special_show: NotRequired[
        Annotated[str, About("The way in which it wins, if not by its melds.", enum=SPECIAL_SHOWS)]
    ]


def write_verdict(verdict: Verdict) -> VerdictJson:
    table, declared, best = verdict.table, verdict.declared, verdict.best
    as_grouped = declared and _write_arrangement(declared, with_lay_offs=bool(declared.lay_offs))
    same_groups = as_grouped["groups"] if as_grouped and best is declared else None
    return {
        "valid": verdict.valid,
        "score": verdict.score,
        "penalty": verdict.penalty,
        "reasons": [{"code": reason.code, "detail": str(reason)} for reason in verdict.reasons],
        **given(declared=as_grouped),
        "best": _write_best(best, table, same_groups),
        "jokers": spell(sorted(table.jokers)),
        "value": verdict.value,
        **given(value_cards=spell(table.value_cards) or None, special_show=verdict.special_show),
    }


class HandAnswerJson(VerdictJson, Signable):
    read_as: _ReadAs
    loser_pays: Annotated[
        int | None,
        About("What the hand costs if another player wins, where that follows from it alone."),
    ]


def write_hand(request: HandRequest, verdict: Verdict, rules: Rules) -> HandAnswerJson:
    return {
        **echo(request),
        **write_verdict(verdict),
        "read_as": "groups" if verdict.declared else "cards",
        "loser_pays": game_of(rules).loser_pays(request, verdict),
        **stamp(rules),
    }


class BatchResultJson(HandAnswerJson):
    """Has `error`, or else all that a hand's answer has."""

    error: NotRequired[ProblemJson]


class BatchAnswerJson(Echoed):
    engine: EngineJson
    results: list[BatchResultJson]


class HandAsReadJson(TypedDict):
    read_as: _ReadAs
    groups: NotRequired[list[CardNamesJson]]
    cards: NotRequired[CardNamesJson]
    engine: EngineJson


def write_as_read(hand: TypedHand) -> HandAsReadJson:
    if hand.groups is None:
        return {"read_as": "cards", "cards": spell(hand.cards or ()), "engine": ENGINE}
    return {"read_as": "groups", "groups": list(map(spell, hand.groups)), "engine": ENGINE}
