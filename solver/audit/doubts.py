"""Why a sum that follows from what was sent should be checked before it is paid."""

from enum import StrEnum

from solver.core.refusal import Reason


class Doubt(StrEnum):
    SCORED_AT_BEST = "scored_at_best"
    NO_SUBMISSION = "no_submission"
    GAIN_FOR_A_LOSER = "gain_for_a_loser"

    @property
    def warning(self) -> Reason:
        """It names no player, and is fit for the report of the one whom it concerns."""
        return Reason(self, _DETAILS[self])


_DETAILS = {
    Doubt.SCORED_AT_BEST: (
        "A hand came ungrouped and was scored at its best, but these rules score it as the player "
        "grouped it. Check those groups before paying."
    ),
    Doubt.NO_SUBMISSION: (
        "The record stops while a loser may still submit groups, so that loser is scored at the "
        "full count. Check that the record is whole before paying."
    ),
    Doubt.GAIN_FOR_A_LOSER: (
        "The ruling gives a gain to a player whom it also charges. A loss is written with a minus "
        "sign. Check the signs before paying."
    ),
}
