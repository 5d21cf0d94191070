"""Issuing and checking a receipt. Users keep these: every format ever issued must verify."""

import json
from copy import deepcopy
from datetime import UTC, datetime
from decimal import Decimal
from hashlib import sha256
from typing import Any, NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from jwt import PyJWS, PyJWTError
from jwt.algorithms import OKPAlgorithm
from jwt.utils import base64url_decode, base64url_encode

from service import ENGINE
from service.operations import BY_NAME
from service.operations.operation import Asked, Judgement, Letterhead, Operation, Result
from service.receipts.keys import ALGORITHMS, PublicKeys, key_id
from service.schemas.receipts import Verification
from service.wire.limits import MAX_RECEIPT_BYTES
from service.wire.strict_json import Json, dumps
from solver.errors import Refusal
from solver.rules import Rules

FORMAT = 1
TYPE = "rummy-receipt"

_JWS = PyJWS(algorithms=[])
for _name in ALGORITHMS:
    _JWS.register_algorithm(_name, OKPAlgorithm())
_MAX_HEADER_BYTES = 1024
_OF_A_READER = ("player", "reveal_seeds")
_ENVELOPE_BYTES = 1024  # Room for the JSON around a receipt when it is sent back.


class _Doubt(Exception):
    """Why a receipt is not authentic, or is not reproduced."""


class Signer(NamedTuple):
    key: Ed25519PrivateKey
    algorithm: str

    def sign(self, payload: bytes) -> str:
        header = {"kid": key_id(self.key.public_key()), "typ": TYPE}
        return _JWS.encode(payload, self.key, self.algorithm, header)


def signer(key: Ed25519PrivateKey | None, algorithm: str) -> Signer:
    if key is None:
        raise Refusal(
            "no_signing_key",
            "This service has no signing key. Its operator makes one with "
            "`rummy-referee keygen FILE`, and names the file in RUMMY_SIGNING_KEY_FILE.",
        )
    return Signer(key, algorithm)


def issue(
    operation: Operation[Asked, Result],
    judgement: Judgement[Asked, Result],
    signer: Signer,
    letterhead: Letterhead,
    wording: str | None = None,
) -> str:
    """The letterhead and a report's `wording` are signed too, so that it can be drawn again."""
    contents = {
        "format": FORMAT,
        "issued_at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "engine": ENGINE,
        "operation": operation.name,
        "request": operation.request_schema.write(judgement.request),
        "rules": judgement.rules.settings(),
        "answer": judgement.answer,
    }
    if stated := {name: text for name, text in letterhead._asdict().items() if text}:
        contents["letterhead"] = stated
    if wording:
        contents["wording"] = wording
    receipt = signer.sign(dumps(contents))
    if len(receipt) > MAX_RECEIPT_BYTES - _ENVELOPE_BYTES:
        raise Refusal("too_long", "This receipt would be too large to verify, so none is issued.")
    return receipt


def verify(receipt: str, keys: PublicKeys) -> Verification:
    """The contents are given only if they are authentic."""
    found = Verification()
    try:
        found.key_id, found.contents = _open(receipt.strip(), keys)
        found.authentic, found.fingerprint = True, fingerprint(found.contents)
        _reproduce(found.contents)
        found.reproduced = True
    except _Doubt as doubt:
        found.reason = str(doubt)
    return found


def _open(receipt: str, keys: PublicKeys) -> tuple[str, Json]:
    try:
        token = receipt.encode("ascii")
        header, _, signature = token.split(b".")
        if len(header) > _MAX_HEADER_BYTES:  # It is parsed before anything vouches for it.
            raise ValueError
        # The signature covers the other parts as text, but base64 can spell itself in several ways.
        if base64url_encode(base64url_decode(signature)) != signature:
            raise ValueError
        fields = _JWS.get_unverified_header(header + b".." + signature)
    except (ValueError, RecursionError, PyJWTError):
        raise _Doubt("This is not a compact JWS, or it has been damaged.") from None
    if (kid := fields.get("kid")) not in keys:
        raise _Doubt("None of the known keys signed this receipt.")
    try:
        payload = _JWS.decode(token, keys[kid], algorithms=ALGORITHMS)
    except (PyJWTError, TypeError):
        raise _Doubt("The signature does not match: the receipt has been changed.") from None
    if fields.get("typ") != TYPE:
        raise _Doubt("A known key signed this, but it is not a receipt.")
    return kid, json.loads(payload, parse_float=Decimal)


def _as_meant(contents: Json) -> Json:
    """The request in today's terms. To engine 1.0.0, a reshuffle's stock was always whole."""
    request: Json = contents["request"]
    if contents["engine"] == "1.0.0":
        request = deepcopy(request)
        for move in request.get("replay", request).get("moves", ()):
            if move["move"] == "reshuffle":
                move["whole"] = True
    return request


def judged_again(contents: Json) -> tuple[Operation[Any, Any], Judgement[Any, Any]]:
    # The receipt's own settings decide. The variant's name in it is only a label.
    operation, rules = BY_NAME[contents["operation"]], Rules().changed(contents["rules"])
    return operation, operation.judge(operation.request_schema.read(_as_meant(contents)), rules)


def contents_of(receipt: str) -> Json:
    """Unchecked, so only for a receipt that has just been issued or verified."""
    contents: Json = json.loads(base64url_decode(receipt.split(".")[1]), parse_float=Decimal)
    return contents


def fingerprint(contents: Json) -> str:
    """The same for every receipt of one case, whenever it was issued and whoever it is for."""
    request = {name: sent for name, sent in contents["request"].items() if name not in _OF_A_READER}
    return sha256(
        dumps([contents["operation"], request, contents["answer"]["ruleset"]])
    ).hexdigest()[:32]


def _reproduce(contents: Json) -> None:
    if contents["format"] != FORMAT or contents["operation"] not in BY_NAME:
        raise _Doubt(
            f"Engine {contents['engine']} issued this in a form that {ENGINE} cannot read."
        )
    try:
        operation, today = judged_again(contents)
    except Refusal as refusal:
        raise _Doubt(f"Today's engine refuses the request. {refusal}") from None
    if not operation.reproduces(contents["answer"], today.answer):
        raise _Doubt(
            "Today's engine reaches other verdicts, points or money. "
            "Send the request again for today's answer."
        )
