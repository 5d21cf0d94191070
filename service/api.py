"""The table of all operations, and `service.call`, which runs one with no server."""

import json
import os
from decimal import Decimal
from functools import lru_cache
from typing import Any

from service.config import VARIABLES, Config
from service.history.one_case import read_rows
from service.judging import Enquiry, Judgement, Operation
from service.operations import (
    BATCH,
    DISTANCE,
    LIST_VARIANTS,
    READ_HAND,
    REVIEW,
    SHUFFLE,
    VIEW,
    WITH_RECEIPTS,
)
from service.receipts import issue_receipt
from service.schemas.audits import RowsRequestSchema
from service.schemas.receipts import ReceiptRequestSchema
from service.strict_json import Json, dumps, loads
from service.verification import verify_held
from solver.errors import Refusal, unknown_name
from solver.messages import speaking

VERIFY_RECEIPT = Enquiry(
    "verify_receipt", "/v1/receipts/verify", ReceiptRequestSchema(), verify_held, ()
)
READ_ROWS = Enquiry("read_rows", "/v1/audits/read", RowsRequestSchema(), read_rows)

AnyOperation = Operation[Any, Any] | Enquiry[Any]
_ALL: list[AnyOperation] = [
    *WITH_RECEIPTS.values(),
    DISTANCE,
    REVIEW,
    SHUFFLE,
    VIEW,
    BATCH,
    READ_HAND,
    READ_ROWS,
    VERIFY_RECEIPT,
    LIST_VARIANTS,
]
OPERATIONS = {operation.name: operation for operation in _ALL}


def run(operation: AnyOperation, body: object, config: Config, *, receipt: bool) -> Judgement:
    """Answer a request, and if a `receipt` is wanted, put that in the answer."""
    if not receipt:
        return operation.run(body, config)
    if operation.name not in WITH_RECEIPTS:
        raise Refusal("unknown_parameter", f"{operation.name} has no receipt.")
    judgement = operation.run(body, config)
    judgement.answer["receipt"] = issue_receipt(judgement, config)
    return judgement


def call(name: str, request: object, receipt: bool, language: str | None) -> Json:
    if name not in OPERATIONS:
        raise Refusal("not_found", unknown_name("operation", name, OPERATIONS))
    config = _config(tuple(map(os.environ.get, VARIABLES)))
    # Through JSON both ways, so that a caller sees just what one over HTTP would.
    text = request if isinstance(request, str | bytes) else json.dumps(request, default=_as_text)
    body = loads(text.encode() if isinstance(text, str) else text)
    with speaking(config.languages.get(language)):
        judgement = run(OPERATIONS[name], body, config, receipt=receipt)
    answer: Json = json.loads(dumps(judgement.answer))
    return answer


@lru_cache(maxsize=1)
def _config(_environment: tuple[str | None, ...]) -> Config:
    return Config.from_environment()


def _as_text(value: object) -> str:
    if isinstance(value, Decimal):
        return str(value)
    raise Refusal("wrong_type", f"A request holds what JSON can, and no {type(value).__name__}.")
