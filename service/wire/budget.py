"""Long requests give way to short ones, and stop when their work budget is spent."""

import time
from collections.abc import Callable

from solver.pacing import OverBudget, pause

_SLICE_SECONDS = 0.002


class Budget:
    """Counts one request's own processor time, leaving out what others use while it waits."""

    __slots__ = ("_let_others_run", "_seconds", "_since", "_spent", "_token")

    def __init__(self, seconds: float, let_others_run: Callable[[], None]) -> None:
        self._let_others_run = let_others_run
        self._seconds, self._spent = seconds, 0.0
        self._since: float | None = None

    def __enter__(self) -> None:
        self._token = pause.set(self._give_way)

    def __exit__(self, *_: object) -> None:
        pause.reset(self._token)

    def _give_way(self) -> None:
        now = time.thread_time()
        if self._since is None:
            self._since = now
        elif now - self._since >= _SLICE_SECONDS:
            self._spent += now - self._since
            self._let_others_run()
            self._since = time.thread_time()
        if self._spent > self._seconds:
            raise OverBudget(
                f"This request needs more than {self._seconds:g} seconds of work. "
                "Send it in smaller parts, or use the command line, which has no such limit."
            )
