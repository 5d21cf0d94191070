"""The requests that judge nothing themselves: a batch of hands, a receipt, and text to read."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated

from service import ENGINE
from service.operations.hands import VALIDATE
from service.operations.operation import Judgement, OperatorConfig, Request, remarks_of
from service.wire import fields
from service.wire.forms import form_of
from service.wire.kinds import echoed_id
from service.wire.limits import MAX_BATCH
from service.wire.problems import problem_of
from service.wire.strict_json import Json
from solver.core.cards import spell
from solver.core.notation import reading_names
from solver.core.pacing import give_way
from solver.core.refusal import Refusal, under
from solver.core.typed_hand import TypedHand

# Any other item gets an error in its place.
_ITEM = {"kind": VALIDATE.form.kind, "x-also": [{}]}
_HANDS = fields.as_is(list, "a list", {"type": "array", "maxItems": MAX_BATCH, "items": _ITEM})
_RECEIPT = fields.as_is(
    str,
    "a receipt as text",
    {
        "type": "string",
        "description": "A receipt, or the text of an answer or a report that holds one.",
    },
)


@dataclass(frozen=True, kw_only=True)
class BatchRequest(Request):
    hands: Annotated[list[object], _HANDS]


@dataclass(frozen=True, kw_only=True)
class ReceiptRequest:
    receipt: Annotated[str, _RECEIPT]


@dataclass(frozen=True, kw_only=True)
class ReadRequest:
    text: TypedHand


BATCH_FORM, RECEIPT_FORM = form_of(BatchRequest), form_of(ReceiptRequest)
READ_FORM = form_of(ReadRequest)


def read_hand(body: object, operator: OperatorConfig) -> Json:
    with reading_names(operator.card_names):
        groups, cards = READ_FORM.read(body).text
    if groups is None:
        return {"read_as": "cards", "cards": spell(cards or ()), "engine": ENGINE}
    return {"read_as": "groups", "groups": list(map(spell, groups)), "engine": ENGINE}


def judge_batch(body: object, run: Callable[[object], Judgement]) -> tuple[Json, Iterator[Json]]:
    """The head of the answer, and its results as they come."""
    batch = BATCH_FORM.read(body)
    if len(batch.hands) > MAX_BATCH:
        detail = f"A batch holds at most {MAX_BATCH:,} hands, and this has {len(batch.hands):,}."
        raise Refusal("too_long", detail, "hands")

    def result(index: int, hand: object) -> Json:
        try:
            give_way()
            return run(hand).answer
        except Refusal as refusal:
            refusal.faults = under(refusal.faults, "hands", index)
            return echoed_id(hand) | {"error": problem_of(refusal)}

    results = (result(index, hand) for index, hand in enumerate(batch.hands))
    return remarks_of(batch) | {"engine": ENGINE}, results
