"""Long requests give way to short ones, and stop when their work budget is spent."""

import time
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

from solver.refusal import Refusal

T = TypeVar("T")

_SLICE_SECONDS = 0.002


class OverBudget(Refusal):
    pass


class Budget:
    """Counts one request's own processor time, leaving out what others use while it waits."""

    __slots__ = ("_seconds", "_since", "_spent", "_token")

    def __init__(self, seconds: float) -> None:
        self._seconds, self._spent = seconds, 0.0
        self._since: float | None = None

    def __enter__(self) -> None:
        self._token = _budget.set(self)

    def __exit__(self, *_: object) -> None:
        _budget.reset(self._token)

    def give_way(self) -> None:
        now = time.thread_time()
        if self._since is None:
            self._since = now
        elif now - self._since >= _SLICE_SECONDS:
            self._spent += now - self._since
            # Under gevent this runs the other requests. A sleep of 0 would not poll their sockets.
            time.sleep(1e-6)
            self._since = time.thread_time()
        if self._spent > self._seconds:
            raise OverBudget(
                "work_budget_spent",
                f"This request needs more than {self._seconds:g} seconds of work. "
                "Send it in smaller parts, or use the command line, which has no such limit.",
            )


_budget: ContextVar[Budget | None] = ContextVar("budget", default=None)


def give_way() -> None:
    """Call between pieces of work. Outside an HTTP request it does nothing."""
    if budget := _budget.get():
        budget.give_way()


def paced(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        give_way()
        yield item
