"""The limits on a request and on a worker, and the budget that holds a request to its time."""

import time
from collections.abc import Callable

from solver.pacing import OverBudget, pause

MAX_BODY_BYTES = 2 * 2**20
MAX_RECEIPT_BYTES = 16 * 2**20  # Holds the receipt of any request within the other limits.
MAX_DEPTH = 16
MAX_VALUES = 250_000
MAX_ERRORS = 20
MAX_ID_LENGTH = 128
MAX_NOTE_LENGTH = 2_000
MIN_SERVER_SEED_LENGTH = 32
MAX_SEED_LENGTH = 1_024
MAX_META_BYTES = 4 * 2**10
MAX_POINTS = 1_000_000
MAX_BATCH = 1_000
MAX_EVENTS = 2_000

MAX_PASTED_LENGTH = 200_000  # Small enough that reading the rows needs no temporary file.

MAX_MOVES = 5_000
WORK_BUDGET_SECONDS = 10.0
MOST_PLAYERS_READ = 50  # More than any table seats, so that the rules can say what is wrong.

# For each worker of `serve`.
MAX_HEAD_BYTES = 32 * 2**10
MOST_HEADERS = 100
MAX_FIRST_LINE_BYTES = 4_094
DRAIN_SECONDS = 20  # After SIGTERM. A request that has no answer by then gets a 503.
MOST_CONNECTIONS = 1_000  # Past this it makes room, and it takes up to as many again meanwhile.
MOST_BYTES_HELD = 48 * 2**20
MOST_LARGE_AT_WORK = 4
MOST_LONG_AT_WORK = 8
ADMISSION_WAIT_SECONDS = 2.0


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
