"""Who may call: the holder of a key, or with no keys, a program on this machine."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import BadRequest, Unauthorized


@lru_cache(maxsize=16)
def is_loopback(host_and_port: str) -> bool:
    try:
        host = urlsplit(f"//{host_and_port}").hostname or ""
        return f".{host}".endswith(".localhost") or ip_address(host).is_loopback
    except ValueError:
        return False


def require_loopback_name(app: Flask) -> None:
    """A web page can point its own name at 127.0.0.1, and then call us from a browser here."""

    # Flask's TRUSTED_HOSTS would do this, but it cannot match [::1].
    @app.before_request
    def check_host() -> None:
        if not is_loopback(request.host):
            raise BadRequest(
                "With no API keys, the service answers only to localhost or a loopback address as "
                "its Host. Set RUMMY_API_KEYS, or RUMMY_ALLOW_ANONYMOUS=true."
            )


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
