"""The groups of a hand in an answer.

These schemas build their values directly. Field by field, dumping a hand's groups takes longer than
judging it. The tests hold every answer against the fields that are declared here.
"""

from typing import Any

from marshmallow.fields import Boolean, Integer, List, Nested

from service.schemas.base import AnswerSchema, RequestSchema
from service.schemas.cards import CardName, CardNames, SomeCards
from service.schemas.common import WordedSchema
from service.schemas.fields import Choice, WholeNumber, doc
from service.wire.strict_json import Json
from solver.cards import NAMES, spell
from solver.games import game_of
from solver.hand import Arrangement, Basis, Group, LayOff, Verdict
from solver.melds import Kind
from solver.notation import MAX_CARDS


class LayOffSchema(RequestSchema[LayOff]):
    builds, is_in_answers = LayOff, True

    meld = WholeNumber(0, MAX_CARDS, required=True)
    cards = SomeCards(required=True)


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


class ArrangementSchema(AnswerSchema):
    valid = Boolean(required=True)
    score = Integer(required=True, metadata=doc("Capped, and without the loser's minimum."))
    basis = Choice(Basis, "Basis", required=True)
    counted = Integer(
        required=True, metadata=doc("The card points that count, before the cap or a full count.")
    )
    groups = List(Nested(GroupSchema), required=True)
    lay_offs = List(
        Nested(LayOffSchema),
        metadata=doc(
            "In `basic` and gin. Each `meld` is an index into `table_melds`, or the knocker's "
            "groups."
        ),
    )

    def write(self, obj: Any) -> Json:
        return _arrangement(obj, with_lay_offs=bool(obj.lay_offs))


class BestArrangementSchema(ArrangementSchema):
    """Its groups are melds, or what a special show or an escape rests on.

    Each card is in exactly one of its groups, its deadwood, its lay-offs and its discard.
    """

    deadwood = CardNames(required=True)
    deadwood_points = List(Integer(), required=True)
    discard = CardName(required=True, allow_none=True)

    def write(self, obj: Verdict) -> Json:
        best, table = obj.best, obj.table
        written = _arrangement(best, with_lay_offs=game_of(table.rules).has_lay_offs)
        written["deadwood"] = spell(best.deadwood)
        counts = not best.is_special
        written["deadwood_points"] = [table.points[card] * counts for card in best.deadwood]
        written["discard"] = None if best.discard is None else NAMES[best.discard]
        return written


def _arrangement(hand: Arrangement, *, with_lay_offs: bool) -> Json:
    written: Json = {
        "valid": hand.valid,
        "score": hand.score,
        "basis": hand.basis,
        "counted": hand.counted,
        "groups": [_group(group) for group in hand.groups],
    }
    if with_lay_offs:
        written["lay_offs"] = [{"meld": at, "cards": spell(cards)} for at, cards in hand.lay_offs]
    return written


def _group(group: Group) -> Json:
    cards, kind, stands_for, reason, points = group
    if not cards:
        return {"cards": [], "kind": "empty", "counted": 0}
    written: Json = {"cards": spell(cards), "kind": kind, "counted": sum(points)}
    if written["counted"]:
        written["card_points"] = list(points)
    if stands_for:
        written["stands_for"] = spell(stands_for)
    if reason:
        written["reason"] = {"code": reason.code, "detail": str(reason)}
    return written
