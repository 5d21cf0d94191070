"""How the fields of an input are declared. Every door reads and documents them from this."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Annotated, Any

PlayerId = Annotated[str, "PlayerId"]
Points = Annotated[int, "Points"]
Reference = Annotated[str | int, "Reference"]
Moment = Annotated[object, "Moment"]
Meta = Annotated[dict[str, Any], "Meta"]


class LeftOut(Enum):
    """For a field whose null means something. In any other, None is a field left out."""

    LEFT_OUT = auto()


LEFT_OUT = LeftOut.LEFT_OUT


def required(about: str, *, called: str = "") -> Any:
    return field(metadata={"about": about, "called": called})


def optional(
    about: str, default: object = None, *, only: Collection[str] = (), own: bool = False
) -> Any:
    """A seat's field may go `only` with some outcomes. A hand's may be some games' `own`."""
    return field(default=default, metadata={"about": about, "only": only, "own": own})


@dataclass(frozen=True, kw_only=True)
class Remarks:
    """The caller's own, on a move or an event. They bear on no verdict."""

    id: Reference | None = None
    at: Moment | None = None
    meta: Meta | None = None
