"""Ed25519 keys: a private one as PEM, and public ones as a JSON Web Key Set."""

import json
import os
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from jwt import PyJWTError
from jwt.algorithms import OKPAlgorithm
from jwt.utils import base64url_encode

from service.algorithms import USUAL_ALGORITHM
from service.schemas.answer_parts import given
from service.schemas.receipts import KeySetJson
from service.strict_json import Json
from solver.errors import Refusal

PublicKeys = dict[str, Ed25519PublicKey]  # By key id.


def create_key_file(path: Path) -> Ed25519PrivateKey:
    """Readable by its owner alone from the first moment, and never over another file."""
    key = Ed25519PrivateKey.generate()
    pem = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    made = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        with os.fdopen(made, "wb") as file:
            file.write(pem)
    except BaseException:
        path.unlink()  # An empty file would stand in the way of the next try.
        raise
    return key


def read_private_key(data: bytes) -> Ed25519PrivateKey:
    try:
        key = serialization.load_pem_private_key(data, password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None  # The library's message is dropped: it may quote the file.
    if not isinstance(key, Ed25519PrivateKey):
        detail = "This is no Ed25519 private key in PEM. Make one with: rummy-referee keygen FILE"
        raise Refusal("bad_key", detail)
    return key


def read_public_keys(data: bytes) -> PublicKeys:
    """From a key set, or from a private key's file."""
    if b"-----BEGIN" in data:
        return by_id([read_private_key(data).public_key()])
    try:
        keys = [OKPAlgorithm.from_jwk(jwk | {}) for jwk in json.loads(data)["keys"]]
    except (ValueError, TypeError, KeyError, RecursionError, PyJWTError):
        keys = []
    public = [key for key in keys if isinstance(key, Ed25519PublicKey)]
    if not keys or public != keys:
        detail = "This is no set of Ed25519 public keys, such as /.well-known/jwks.json serves."
        raise Refusal("bad_key", detail)
    return by_id(public)


def by_id(keys: Iterable[Ed25519PublicKey]) -> PublicKeys:
    return {key_id(key): key for key in keys}


def key_id(key: Ed25519PublicKey) -> str:
    """The key's RFC 7638 thumbprint, so an id can never come to mean another key."""
    members = json.dumps(_jwk(key), sort_keys=True, separators=(",", ":"))
    return base64url_encode(sha256(members.encode()).digest()).decode()


def jwks(keys: PublicKeys, algorithm: str = USUAL_ALGORITHM) -> KeySetJson:
    # A key that names one algorithm would make libraries refuse its receipts under the other.
    alg = algorithm if algorithm == USUAL_ALGORITHM else None
    return {
        "keys": [
            {
                "x": _jwk(key)["x"],
                "kty": "OKP",
                "crv": "Ed25519",
                "use": "sig",
                "kid": kid,
                **given(alg=alg),
            }
            for kid, key in keys.items()
        ]
    }


def _jwk(key: Ed25519PublicKey) -> Json:
    return OKPAlgorithm.to_jwk(key, as_dict=True)
