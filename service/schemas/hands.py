"""A hand to be validated, and the verdict on it."""

from dataclasses import dataclass

from marshmallow.fields import Boolean, Integer, List, Nested

from service.schemas import base
from service.schemas.arrangements import ArrangementSchema, BestArrangementSchema, LayOffSchema
from service.schemas.base import AnswerSchema
from service.schemas.cards import Card, CardNames, Cards, Groups, TypedHand
from service.schemas.common import (
    Answer,
    CutsSchema,
    PlayRequest,
    PlaySchema,
    WholeAnswerSchema,
    Worded,
    WordedSchema,
)
from service.schemas.fields import Choice, Flag, ListOf, doc
from solver import cards
from solver.hand import Hand, Verdict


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
    lay_offs = ListOf(
        base.Nested(LayOffSchema),
        metadata=doc("In gin, beside a defender's `groups`: each `meld` is one of `table_melds`."),
    )
    taken_from_waste = Card(metadata=doc("The card that cannot be this turn's discard."))


@dataclass
class VerdictAnswer:
    verdict: Verdict

    @property
    def reasons(self) -> list[Worded]:
        return [Worded(reason.code, str(reason)) for reason in self.verdict.reasons]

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
        ArrangementSchema,
        attribute="verdict.declared",
        metadata=doc("Only when `groups` were sent, and in their order."),
    )
    best = Nested(BestArrangementSchema, attribute="verdict", required=True)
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
