"""Bearer keys on everything under /v1."""

from collections.abc import Sequence
from hashlib import sha256
from hmac import compare_digest

from flask import Flask, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized


def require_keys(app: Flask, keys: Sequence[str]) -> None:
    # Digests are all one length, so the time taken tells nothing of a key's length either.
    digests = [sha256(key.encode()).digest() for key in keys]

    @app.before_request
    def check_key() -> None:
        if not request.path.startswith("/v1"):
            return
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        offered = sha256(key.strip().encode(errors="replace")).digest()
        matches = sum(compare_digest(offered, digest) for digest in digests)
        if scheme.lower() != "bearer" or not matches:
            detail = "Send a valid API key in the header Authorization: Bearer KEY."
            raise Unauthorized(
                detail, www_authenticate=WWWAuthenticate("Bearer", {"realm": "Rummy Referee"})
            )
