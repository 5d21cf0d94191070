"""The operations that judge, and where each is served."""

from typing import Any

from service.audits import AUDIT
from service.deals import SETTLE_DEAL
from service.games import SETTLE_GAME
from service.hands import VALIDATE
from service.operation import Operation
from service.replays import REPLAY

OPERATIONS: dict[str, Operation[Any]] = {
    "/v1/hands/validate": VALIDATE,
    "/v1/deals/settle": SETTLE_DEAL,
    "/v1/games/settle": SETTLE_GAME,
    "/v1/deals/replay": REPLAY,
    "/v1/audits": AUDIT,
}
