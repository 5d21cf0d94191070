"""The one exit for errors: RFC 9457 problems."""

from collections.abc import Sequence
from http import HTTPStatus
from urllib.parse import quote

from service.wire.limits import MAX_ERRORS
from service.wire.strict_json import BrokenJson, Json
from solver.core.refusal import Fault, Refusal, Step

FAILURE = Fault(
    "internal_error",
    "The referee failed, and gives no verdict. Quote the X-Request-ID to its operator.",
)


def pointer(path: Sequence[Step]) -> str:
    """A JSON Pointer in its URI fragment form."""
    steps = (str(step)[:200].replace("~", "~0").replace("/", "~1") for step in path)
    return "#" + "".join("/" + quote(step, safe="", errors="replace") for step in steps)


def problem(status: int, faults: Sequence[Fault]) -> Json:
    return {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "detail": faults[0].detail + (" See `errors` for the rest." if len(faults) > 1 else ""),
        "errors": [
            {"pointer": pointer(fault.path), "code": fault.code, "detail": fault.detail}
            for fault in faults[:MAX_ERRORS]
        ],
    }


def problem_of(refusal: Refusal) -> Json:
    return problem(400 if isinstance(refusal, BrokenJson) else 422, refusal.faults)


def in_words(refusal: Refusal) -> str:
    """For a terminal: each fault after the place that it points at."""
    return " ".join(
        f"{'.'.join(map(_printable, fault.path))}: {fault.detail}".removeprefix(": ")
        for fault in refusal.faults[:MAX_ERRORS]
    )


def _printable(step: Step) -> str:
    return str(step) if str(step).isprintable() else repr(step)
