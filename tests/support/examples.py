"""The examples of openapi.yaml that tests start from."""

from tests.support.client import DEAL, GAME, REPLAY
from tests.support.contract import examples

A_DEAL, A_GAME, A_RECORD = (
    examples(DEAL)["points"],
    examples(GAME)["pool"],
    examples(REPLAY)["show"],
)
