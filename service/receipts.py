"""Issuing a receipt, and signing and checking whatever the service signs."""

import json
from datetime import UTC, datetime
from decimal import Decimal
from hashlib import sha256
from typing import Any

from jwt import PyJWS, PyJWTError
from jwt.algorithms import OKPAlgorithm
from jwt.utils import base64url_decode, base64url_encode

from service import ENGINE
from service.algorithms import ALGORITHMS
from service.config import Config
from service.judging import Judgement
from service.keys import PublicKeys, key_id
from service.limits import MAX_RECEIPT_BYTES
from service.schemas.receipts import ReceiptContentsJson
from service.strict_json import Json, dumps
from solver.errors import Refusal

FORMAT = 1
TYPE = "rummy-receipt"

_JWS = PyJWS(algorithms=[])
for _name in ALGORITHMS:
    _JWS.register_algorithm(_name, OKPAlgorithm())
_MAX_HEADER_BYTES = 1024
_OF_A_READER = ("player", "reveal_seeds")
_ENVELOPE_BYTES = 1024  # Room for the JSON around a receipt when it is sent back.


class Doubt(Exception):
    """Why a receipt is not authentic, or is not reproduced."""


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def signed(contents: object, kind: str, config: Config) -> str:
    """Return the contents as a compact JWS of this `kind`."""
    if (key := config.signing_key) is None:
        raise Refusal(
            "no_signing_key",
            "This service has no signing key. Its operator makes one with "
            "`rummy-referee keygen FILE`, and names the file in RUMMY_SIGNING_KEY_FILE.",
        )
    header = {"kid": key_id(key.public_key()), "typ": kind}
    return _JWS.encode(dumps(contents), key, config.signing_algorithm, header)


def issue_receipt(judgement: Judgement, config: Config) -> str:
    contents: ReceiptContentsJson = {
        "format": FORMAT,
        "issued_at": now(),
        "engine": ENGINE,
        "operation": judgement.operation.name,
        "request": judgement.as_sent(),
        "rules": judgement.rules.settings(),
        "answer": judgement.answer,
    }
    receipt = signed(contents, TYPE, config)
    if len(receipt) > MAX_RECEIPT_BYTES - _ENVELOPE_BYTES:
        raise Refusal("too_long", "This receipt would be too large to verify, so none is issued.")
    return receipt


def open_signed(text: str, kind: str, keys: PublicKeys) -> tuple[str, Any]:
    """Return the id of the key that signed it and its contents, or raise Doubt."""
    name = kind.removeprefix("rummy-")
    try:
        token = text.encode("ascii")
        header, _, signature = token.split(b".")
        if len(header) > _MAX_HEADER_BYTES:  # It is parsed before anything vouches for it.
            raise ValueError
        # The signature covers the other parts as text, but base64 can spell itself in several ways.
        if base64url_encode(base64url_decode(signature)) != signature:
            raise ValueError
        fields = _JWS.get_unverified_header(header + b".." + signature)
    except (ValueError, RecursionError, PyJWTError):
        raise Doubt("This is not a compact JWS, or it has been damaged.") from None
    if (kid := fields.get("kid")) not in keys:
        raise Doubt(f"None of the known keys signed this {name}.")
    try:
        payload = _JWS.decode(token, keys[kid], algorithms=ALGORITHMS)
    except (PyJWTError, TypeError):
        raise Doubt(f"The signature does not match: the {name} has been changed.") from None
    if fields.get("typ") != kind:
        raise Doubt(f"A known key signed this, but it is not a {name}.")
    return kid, json.loads(payload, parse_float=Decimal)


def fingerprint(operation: str, request: Json, ruleset: str) -> str:
    """The same for every receipt and report of one case, whenever and for whomever it was made."""
    case = {name: sent for name, sent in request.items() if name not in _OF_A_READER}
    return sha256(dumps([operation, case, ruleset])).hexdigest()[:32]
