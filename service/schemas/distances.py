"""How far a hand is from a show, and the same for each turn of a record."""

from dataclasses import dataclass
from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from service.schemas.answer_parts import About, CardNamesJson, Echoed, Stamp, echo, given, stamp
from service.schemas.fields import CardsField, GroupsField, TypedHandField, doc
from service.schemas.hands import HandRequest
from service.schemas.records import IllegalMoveJson, ReplayRequest, write_violation
from service.schemas.request_parts import CutsSchema, PlaySchema
from solver.cards import NAMES, Cards, spell
from solver.hand import Distance
from solver.review.review import Review
from solver.rules.rules import Rules


@dataclass(frozen=True, kw_only=True)
class DistanceRequest(HandRequest):
    unavailable: Cards = ()


class DistanceRequestSchema(CutsSchema[DistanceRequest], PlaySchema[DistanceRequest]):
    """Has one of `groups`, `cards` and `text`. It may have one card more than a hand."""

    builds = DistanceRequest

    class Meta:
        exclude = ("open_card",)

    groups = GroupsField(metadata=doc("The grouping is ignored."))
    cards = CardsField()
    text = TypedHandField(metadata=doc("The hand as a person types it."))
    unavailable = CardsField(
        metadata=doc("Cards that cannot be drawn. The cut card is one only if it is listed here.")
    )


_IF_NO_SHOW = " Null if no show can be reached."


class NearestShowJson(TypedDict):
    """One show that takes the fewest draws."""

    groups: Annotated[list[CardNamesJson], About("They would be valid if shown.")]
    draw: CardNamesJson
    discard: CardNamesJson


class DistanceAnswerJson(Echoed, Stamp):
    cards_away: Annotated[
        int | None,
        About(
            "The fewest cards that must be drawn, with a discard for each, to hold a valid show."
            + _IF_NO_SHOW
        ),
    ]
    nearest: NearestShowJson | None
    outs: NotRequired[
        Annotated[
            dict[str, Annotated[int, About(minimum=1)]],
            About(
                "Each card that would lower `cards_away`, with the copies left. "
                "Not given for a hand with one card more."
            ),
        ]
    ]


def write_distance(request: DistanceRequest, found: Distance, rules: Rules) -> DistanceAnswerJson:
    nearest: NearestShowJson | None = None
    if found.nearest:
        groups, draw, discard = found.nearest
        nearest = {
            "groups": list(map(spell, groups)),
            "draw": spell(draw),
            "discard": spell(discard),
        }
    outs = None if found.outs is None else {NAMES[card]: n for card, n in found.outs.items()}
    return {
        **echo(request),
        "cards_away": found.cards_away,
        "nearest": nearest,
        **given(outs=outs),
        **stamp(rules),
    }


class TurnReviewJson(TypedDict):
    move: Annotated[int, About("The index of the turn's last move.")]
    cards_away: Annotated[int | None, About("After the turn." + _IF_NO_SHOW)]


class PlayerReviewJson(TypedDict):
    id: str
    dealt_cards_away: Annotated[int | None, About("Before the first move." + _IF_NO_SHOW)]
    turns: list[TurnReviewJson]
    missed_shows: Annotated[
        list[int],
        About(
            "The index of each move by which the player, having drawn and able to make a valid "
            "show, did something else."
        ),
    ]


class ReviewJson(Echoed, Stamp):
    """A record is reviewed as far as its first illegal move."""

    legal: bool
    violation: IllegalMoveJson | None
    players: list[PlayerReviewJson]


def write_review(request: ReplayRequest, review: Review, rules: Rules) -> ReviewJson:
    return {
        **echo(request),
        "legal": review.violation is None,
        "violation": write_violation(review.violation, request),
        "players": [
            {
                "id": player.id,
                "dealt_cards_away": player.dealt_cards_away,
                "turns": [{"move": move, "cards_away": away} for move, away in player.turns],
                "missed_shows": list(player.missed_shows),
            }
            for player in review.players
        ],
        **stamp(rules),
    }
