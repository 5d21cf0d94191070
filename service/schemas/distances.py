"""How far a hand is from a show, and the same for each turn of a record."""

from collections.abc import Mapping
from dataclasses import dataclass

from marshmallow.fields import Boolean, Integer, List, Nested, String

from service.schemas.base import AnswerSchema
from service.schemas.cards import CardNames, Cards, Groups, TypedHand
from service.schemas.common import Answer, CutsSchema, PlaySchema, WholeAnswerSchema
from service.schemas.fields import Field, doc
from service.schemas.hands import HandRequest
from service.schemas.replays import IllegalMove, IllegalMoveSchema, ReplayRequest
from solver import cards
from solver.cards import NAMES
from solver.hand import Distance
from solver.review.review import Review


@dataclass(frozen=True, kw_only=True)
class DistanceRequest(HandRequest):
    unavailable: cards.Cards = ()


class DistanceRequestSchema(CutsSchema[DistanceRequest], PlaySchema[DistanceRequest]):
    """Has one of `groups`, `cards` and `text`. It may have one card more than a hand."""

    builds = DistanceRequest

    class Meta:
        exclude = ("open_card",)

    groups = Groups(metadata=doc("The grouping is ignored."))
    cards = Cards()
    text = TypedHand(metadata=doc("The hand as a person types it."))
    unavailable = Cards(
        metadata=doc("Cards that cannot be drawn. The cut card is one only if it is listed here.")
    )


@dataclass
class DistanceAnswer(Answer):
    distance: Distance


class Outs(Field[Mapping[cards.Card, int]]):
    json_schema = {"type": "object", "additionalProperties": {"type": "integer", "minimum": 1}}

    def write(self, value: Mapping[cards.Card, int]) -> dict[str, int]:
        return {NAMES[card]: copies for card, copies in value.items()}


class NearestShowSchema(AnswerSchema):
    """One show that takes the fewest draws."""

    groups = List(CardNames(), required=True, metadata=doc("They would be valid if shown."))
    draw = CardNames(required=True)
    discard = CardNames(required=True)


def _cards_away(about: str, attribute: str | None = None) -> Integer:
    about += " Null if no show can be reached."
    return Integer(attribute=attribute, required=True, allow_none=True, metadata=doc(about))


class DistanceAnswerSchema(WholeAnswerSchema):
    class Meta:
        exclude = ("receipt",)

    cards_away = _cards_away(
        "The fewest cards that must be drawn, with a discard for each, to hold a valid show.",
        "distance.cards_away",
    )
    nearest = Nested(
        NearestShowSchema, attribute="distance.nearest", required=True, allow_none=True
    )
    outs = Outs(
        attribute="distance.outs",
        metadata=doc(
            "Each card that would lower `cards_away`, with the copies left. "
            "Not given for a hand with one card more."
        ),
    )


@dataclass
class ReviewAnswer(Answer):
    request: ReplayRequest
    review: Review

    @property
    def legal(self) -> bool:
        return self.review.violation is None

    @property
    def violation(self) -> IllegalMove | None:
        return self.review.violation and IllegalMove.of(self.review.violation, self.request)


class TurnReviewSchema(AnswerSchema):
    move = Integer(required=True, metadata=doc("The index of the turn's last move."))
    cards_away = _cards_away("After the turn.")


class PlayerReviewSchema(AnswerSchema):
    id = String(required=True)
    dealt_cards_away = _cards_away("Before the first move.")
    turns = List(Nested(TurnReviewSchema), required=True)
    missed_shows = List(
        Integer(),
        required=True,
        metadata=doc(
            "The index of each move by which the player, having drawn and able to make a valid "
            "show, did something else."
        ),
    )


class ReviewSchema(WholeAnswerSchema):
    """A record is reviewed as far as its first illegal move."""

    class Meta:
        exclude = ("receipt",)

    legal = Boolean(required=True)
    violation = Nested(IllegalMoveSchema, required=True, allow_none=True)
    players = List(Nested(PlayerReviewSchema), attribute="review.players", required=True)
