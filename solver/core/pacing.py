"""Long work pauses between its pieces, so that a caller can run other work or call it off."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

from solver.core.refusal import Refusal

T = TypeVar("T")

pause: ContextVar[Callable[[], None] | None] = ContextVar("pause", default=None)


class OverBudget(Refusal):
    """Raised by a pause, when the work may take no more time."""


def give_way() -> None:
    if paused := pause.get():
        paused()


def paced(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        give_way()
        yield item
