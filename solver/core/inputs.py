"""Two things that many inputs have: a field that was left out, and the caller's own remarks."""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from typing import Any


class LeftOut(Enum):
    """The mark of a field that was not sent, for fields in which null has a meaning."""

    LEFT_OUT = auto()


LEFT_OUT = LeftOut.LEFT_OUT


@dataclass(frozen=True, kw_only=True)
class Remarks:
    """The caller's own notes on a move or an event. They change no verdict."""

    id: str | int | None = None
    at: str | int | Decimal | None = None
    meta: dict[str, Any] | None = None
