"""A hand to be validated, and the verdict on it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from marshmallow.fields import Boolean, Integer, List, Nested

from service.language import say
from service.schemas.base import AnswerSchema, RequestSchema
from service.schemas.cards import Card, CardName, CardNames, Cards, Groups, SomeCards, TypedHand
from service.schemas.common import (
    Answer,
    CutsSchema,
    PlayRequest,
    PlaySchema,
    WholeAnswerSchema,
    Worded,
    WordedSchema,
)
from service.schemas.fields import Choice, Flag, WholeNumber, doc
from service.wire.strict_json import Json
from solver.core import cards
from solver.core.notation import MAX_CARDS
from solver.games import game_of
from solver.hand.melds import Kind
from solver.hand.scoring import Arrangement, Basis, Group, LayOff
from solver.hand.verdict import Hand, Verdict


@dataclass(frozen=True, kw_only=True)
class HandRequest(Hand, PlayRequest):
    pass


class HandRequestSchema(CutsSchema[HandRequest], PlaySchema[HandRequest]):
    """Has one of `groups`, `cards` and `text`. `basic` takes no groups."""

    builds = HandRequest

    groups = Groups(metadata=doc("The hand as the player grouped it."))
    cards = Cards(metadata=doc("Ungrouped. One extra card asks for the best discard."))
    text = TypedHand(
        metadata=doc(
            "In place of `groups` or `cards`: the hand as a person types it. See `read_as`."
        )
    )
    may_discard = Flag(metadata=doc("Required in `basic`: has the player drawn this turn?"))
    table_melds = Groups(metadata=doc("The melds that cards may be laid off on."))
    taken_from_waste = Card(metadata=doc("The card that cannot be this turn's discard."))


class LayOffSchema(RequestSchema[LayOff]):
    builds = LayOff

    meld = WholeNumber(0, MAX_CARDS, required=True)
    cards = SomeCards(required=True)


class ArrangementAnswer(NamedTuple):
    hand: Arrangement
    lay_offs: tuple[LayOff, ...] | None
    deadwood_points: list[int] | None = None


@dataclass
class VerdictAnswer:
    verdict: Verdict

    @property
    def reasons(self) -> list[Worded]:
        return [Worded.of(reason.fact) for reason in self.verdict.reasons]

    @property
    def declared(self) -> ArrangementAnswer | None:
        declared = self.verdict.declared
        return declared and ArrangementAnswer(declared, declared.lay_offs or None)

    @property
    def best(self) -> ArrangementAnswer:
        best, table = self.verdict.best, self.verdict.table
        points = [0 if best.is_special else table.points[card] for card in best.deadwood]
        lay_offs = best.lay_offs if game_of(table.rules).has_lay_offs else None
        return ArrangementAnswer(best, lay_offs, points)

    @property
    def jokers(self) -> list[cards.Card]:
        return sorted(self.verdict.table.jokers)

    @property
    def value_cards(self) -> cards.Cards | None:
        return self.verdict.table.value_cards or None


@dataclass
class HandAnswer(VerdictAnswer, Answer):
    loser_pays: int | None

    @property
    def read_as(self) -> str:
        return "groups" if self.verdict.declared else "cards"


class GroupReasonSchema(WordedSchema):
    """Why an `invalid` group is no meld."""

    code = Choice(
        "too_short too_long repeated_suit repeated_rank gap wraps_around ace_is_low mixed "
        "too_many_jokers".split(),
        required=True,
    )


class GroupSchema(AnswerSchema):
    cards = CardNames(required=True)
    kind = Choice([*Kind, "empty"], required=True)
    counted = Integer(required=True, metadata=doc("The card points that count in this group."))
    card_points = List(Integer(), metadata=doc("Card for card, where the group counts anything."))
    stands_for = CardNames(metadata=doc("Card for card, where a joker stands in."))
    reason = Nested(GroupReasonSchema)

    def dump(self, obj: Group, **_: Any) -> Json:
        # Built directly: field by field, a hand's groups cost more than judging it does.
        held, kind, stands_for, reason, points = obj
        if not held:
            return {"cards": [], "kind": "empty", "counted": 0}
        written: Json = {"cards": cards.spell(held), "kind": kind, "counted": sum(points)}
        if written["counted"]:
            written["card_points"] = list(points)
        if stands_for:
            written["stands_for"] = cards.spell(stands_for)
        if reason:
            written["reason"] = {"code": reason.code, "detail": say(reason.fact)}
        return written


class ArrangementSchema(AnswerSchema):
    valid = Boolean(attribute="hand.valid", required=True)
    score = Integer(
        attribute="hand.score",
        required=True,
        metadata=doc("Capped, and without the loser's minimum."),
    )
    basis = Choice(Basis, "Basis", attribute="hand.basis", required=True)
    counted = Integer(
        attribute="hand.counted",
        required=True,
        metadata=doc("The card points that count, before the cap or a full count."),
    )
    groups = List(Nested(GroupSchema), attribute="hand.groups", required=True)
    lay_offs = List(
        Nested(LayOffSchema),
        metadata=doc(
            "In `basic` and gin. Each `meld` is an index into `table_melds`, or the knocker's "
            "groups."
        ),
    )


class BestArrangementSchema(ArrangementSchema):
    """Its groups are melds, or what a special show or an escape rests on.

    Each card is in exactly one of its groups, its deadwood, its lay-offs and its discard.
    """

    deadwood = CardNames(attribute="hand.deadwood", required=True)
    deadwood_points = List(Integer(), required=True)
    discard = CardName(attribute="hand.discard", required=True, allow_none=True)


class ReasonSchema(WordedSchema):
    code = Choice(
        "no_pure_sequence too_few_sequences no_sequence_of_four invalid_group "
        "no_special_show escape_only knock_above_limit".split(),
        required=True,
    )


class VerdictSchema(AnswerSchema):
    valid = Boolean(
        attribute="verdict.valid",
        required=True,
        metadata=doc("As grouped; at its best for `cards`, or under `auto_arrange`."),
    )
    score = Integer(
        attribute="verdict.score",
        required=True,
        metadata=doc("The score of the arrangement that `valid` is about."),
    )
    penalty = Integer(
        attribute="verdict.penalty",
        required=True,
        metadata=doc("What declaring it costs: 0, or the wrong-show penalty."),
    )
    reasons = List(Nested(ReasonSchema), required=True)
    declared = Nested(
        ArrangementSchema, metadata=doc("Only when `groups` were sent, and in their order.")
    )
    best = Nested(BestArrangementSchema, required=True)
    jokers = CardNames(
        required=True, metadata=doc("Every card that is a joker at this table, held or not.")
    )
    value = Integer(
        attribute="verdict.value",
        required=True,
        metadata=doc("What its value cards collect from each other player."),
    )
    value_cards = CardNames(
        metadata=doc("Under `neighbour_jokers`: the lower joker, the cut card and the upper joker.")
    )
    special_show = Choice(
        ["tunnelas", "dublees", "jokers", "marriages"],
        attribute="verdict.special_show",
        metadata=doc("The way in which it wins, if not by its melds."),
    )


VERDICT = VerdictSchema()


class ReadAs(Choice):
    def __init__(self) -> None:
        about = doc("Whether the hand was taken as grouped.")
        super().__init__(["groups", "cards"], "ReadAs", required=True, metadata=about)


class HandAnswerSchema(VerdictSchema, WholeAnswerSchema):
    read_as = ReadAs()
    loser_pays = Integer(
        required=True,
        allow_none=True,
        metadata=doc(
            "What the hand costs if another player wins, where that follows from it alone."
        ),
    )
