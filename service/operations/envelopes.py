"""The two requests that only carry something else: a batch of hands, and a receipt."""

from dataclasses import dataclass
from typing import Annotated

from service.operations.hands import VALIDATE
from service.operations.operation import Request
from service.wire import fields
from service.wire.forms import form_of
from service.wire.limits import MAX_BATCH

_ITEM = {
    "anyOf": [VALIDATE.form.kind, {"description": "Anything else gets an error in its place."}]
}
_HANDS = fields.as_is(list, "a list", {"type": "array", "maxItems": MAX_BATCH, "items": _ITEM})
_RECEIPT = fields.as_is(str, "a receipt as text", {"type": "string"})


@dataclass(frozen=True, kw_only=True)
class BatchRequest(Request):
    hands: Annotated[list[object], _HANDS]


@dataclass(frozen=True, kw_only=True)
class ReceiptRequest:
    receipt: Annotated[str, _RECEIPT]


BATCH_FORM, RECEIPT_FORM = form_of(BatchRequest), form_of(ReceiptRequest)
