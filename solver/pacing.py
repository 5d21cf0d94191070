"""Long work pauses between its pieces, so that a caller can run other work or call it off."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from itertools import chain
from typing import TypeVar

from solver.errors import Refusal

T = TypeVar("T")

pause: ContextVar[Callable[[], None] | None] = ContextVar("pause", default=None)


_LOT = 64


class OverBudget(Exception):
    """The work has run out of time.

    It is no Refusal, because code that goes on after a refusal would give half an answer.
    """

    @property
    def refusal(self) -> Refusal:
        """The error that the caller gets."""
        return Refusal("work_budget_spent", str(self))


def give_way() -> None:
    """Call the `pause` callback, if one is set. It may run other work or raise OverBudget."""
    if paused := pause.get():
        paused()


def paced(items: Iterable[T]) -> Iterator[T]:
    """Yield the items, calling `give_way` before each one."""
    for item in items:
        give_way()
        yield item


def paced_in_lots(items: Sequence[T]) -> Iterable[T]:
    """Return the items, giving way before each lot of them. This is for items that are quick."""
    return chain.from_iterable(paced(items[at : at + _LOT] for at in range(0, len(items), _LOT)))
