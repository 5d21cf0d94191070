"""Every operation as a function call: a request in, its answer out."""

import json
import os
from decimal import Decimal
from functools import lru_cache
from typing import Any

from service.config import VARIABLES, Config
from service.operations import BY_NAME, UNSIGNED_OPERATIONS
from service.operations.hands import VALIDATE
from service.operations.others import judge_batch, list_variants, read_hand
from service.receipts import receipt
from service.reports.evidence import verify_held
from service.schemas.receipts import RECEIPT_REQUEST
from service.wire import strict_json
from service.wire.strict_json import Json
from solver.errors import Refusal, unknown_name
from solver.messages import speaking

_UNSIGNED = {operation.name: operation for operation in UNSIGNED_OPERATIONS.values()}
_OTHERS = (*_UNSIGNED, "batch", "read_hand", "verify_receipt", "variants")


def call(operation: str, request: object, wants_receipt: bool, language: str | None) -> Json:
    config = _config(tuple(map(os.environ.get, VARIABLES)))
    # Through JSON both ways, so that a caller sees just what one over HTTP would.
    text = request if isinstance(request, str | bytes) else json.dumps(request, default=_as_text)
    body = strict_json.loads(text.encode() if isinstance(text, str) else text)
    with speaking(config.languages.get(language)):
        written = strict_json.dumps(_answer(operation, body, config, wants_receipt))
    answer: Json = json.loads(written)
    return answer


@lru_cache(maxsize=1)
def _config(_environment: tuple[str | None, ...]) -> Config:
    return Config.from_environment()


def _as_text(value: object) -> str:
    if isinstance(value, Decimal):
        return str(value)
    raise Refusal("wrong_type", f"A request holds what JSON can, and no {type(value).__name__}.")


def _answer(name: str, body: Any, config: Config, wants_receipt: bool) -> Json:
    if operation := BY_NAME.get(name):
        judgement = operation.run(body, config.operator)
        if wants_receipt:
            signer = receipt.signer(config.signing_key, config.signing_algorithm)
            judgement.answer["receipt"] = receipt.issue(
                operation, judgement, signer, config.letterhead
            )
        return judgement.answer
    if name not in _OTHERS:
        raise Refusal("not_found", unknown_name("operation", name, [*BY_NAME, *_OTHERS]))
    if wants_receipt:
        raise Refusal("unknown_parameter", f"{name} has no receipt.")
    if name in _UNSIGNED:
        return _UNSIGNED[name].run(body, config.operator).answer
    if name == "batch":
        head, results = judge_batch(body, lambda hand: VALIDATE.run(hand, config.operator))
        return head | {"results": list(results)}
    if name == "read_hand":
        return read_hand(body, config.operator)
    if name == "variants":
        return list_variants(config.operator)
    return verify_held(RECEIPT_REQUEST.read(body), config.public_keys, config.operator)
