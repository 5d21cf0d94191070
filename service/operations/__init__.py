"""The operations that judge, and the route of each. The command line runs the same objects."""

from typing import Any

from service.operations.audits import AUDIT
from service.operations.deals import SETTLE_DEAL
from service.operations.distances import DISTANCE, REVIEW
from service.operations.hands import VALIDATE
from service.operations.matches import SETTLE_MATCH
from service.operations.operation import Operation
from service.operations.replays import REPLAY
from service.operations.shuffles import SHUFFLE
from service.operations.views import VIEW

OPERATIONS: dict[str, Operation[Any, Any]] = {
    "/v1/hands/validate": VALIDATE,
    "/v1/deals/settle": SETTLE_DEAL,
    "/v1/games/settle": SETTLE_MATCH,
    "/v1/deals/replay": REPLAY,
    "/v1/audits": AUDIT,
}
BY_NAME = {operation.name: operation for operation in OPERATIONS.values()}

# These rule on nothing, so they have no receipt. That of a deal in progress would hold every card.
UNSIGNED_OPERATIONS: dict[str, Operation[Any, Any]] = {
    "/v1/hands/distance": DISTANCE,
    "/v1/deals/review": REVIEW,
    "/v1/deals/shuffle": SHUFFLE,
    "/v1/deals/view": VIEW,
}
ALL_OPERATIONS = OPERATIONS | UNSIGNED_OPERATIONS
