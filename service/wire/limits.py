"""The limits on a request, all well above real use. docs/operations.md states them."""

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
