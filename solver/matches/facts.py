"""What can make an event of a match illegal, and why a split is not on offer."""

from dataclasses import dataclass

from solver.facts import Fact, PlainFact, PlayerFact


class PlainMatchFact(PlainFact):
    """The facts about a match that have no figures."""

    EVENT_AFTER_THE_END = "game_over"
    ONLY_POOL_REJOINS = "rejoin_not_allowed"
    NO_REJOIN_IN_RULES = "rejoin_not_allowed"
    # Why there can be no split.
    GAME_OVER = "game_over"
    ONLY_POOL_SPLITS = "no_split_in_rules"
    NO_SPLIT_IN_RULES = "no_split_in_rules"
    TWO_BEGAN = "table_too_small"
    THREE_BEGAN = "table_too_small"
    PRIZE_BELOW_THE_DROPS = "prize_too_small"
    PRIZE_BELOW_ONE_FEE = "prize_too_small"
    # Warnings.
    SEED_REUSED = "seed_reused"
    RULED_NOT_TESTED = "ruled_not_tested"


@dataclass(frozen=True)
class LeftForGood(PlayerFact):
    """An event names a player who had left the match."""

    code = "player_out"


@dataclass(frozen=True)
class Eliminated(PlayerFact):
    """A deal names a player who had been eliminated."""

    code = "player_out"


@dataclass(frozen=True)
class MissingFromDeal(PlayerFact):
    """A deal leaves out a player who was still in the match."""

    code = "missing_player"


@dataclass(frozen=True)
class WinnerScored(PlayerFact):
    """A scored deal charges its winner."""

    code = "impossible_points"


@dataclass(frozen=True)
class NoWrongShowCharged(Fact):
    """A scored deal has no winner, and its points are not those of a wrong show."""

    code = "impossible_points"
    wrong_show: int


@dataclass(frozen=True)
class ImpossiblePenalty(PlayerFact):
    """A scored deal with no winner charges what no penalty costs."""

    code = "impossible_points"
    points: int


@dataclass(frozen=True)
class ImpossiblePoints(PlayerFact):
    """A scored deal charges what no hand and no penalty costs."""

    code = "impossible_points"
    points: int
    least: int
    most: int


@dataclass(frozen=True)
class NotEliminated(PlayerFact):
    """A player rejoined who was still in."""

    code = "rejoin_not_allowed"


@dataclass(frozen=True)
class TooLateToRejoin(Fact):
    """A player rejoined after a score had passed the limit for it."""

    code = "rejoin_not_allowed"
    below: int
    highest: int


@dataclass(frozen=True)
class SplitNotAllowed(Fact):
    """A prize was split when no split was on offer."""

    code = "split_not_allowed"
    why: Fact


@dataclass(frozen=True)
class TooManyToSplit(Fact):
    """More than three players are still in."""

    code = "too_many_players"
    still_in: int


@dataclass(frozen=True)
class ScoreTooLowToSplit(Fact):
    """A score is below the least that a split needs."""

    code = "score_too_low"
    least: int
    lowest: int


@dataclass(frozen=True)
class DropGapTooWide(Fact):
    """The players' drops left differ too much for a split."""

    code = "drop_gap_too_wide"
    gap: int
    fewest: int
    most: int


DealEventFault = (
    LeftForGood
    | Eliminated
    | MissingFromDeal
    | WinnerScored
    | NoWrongShowCharged
    | ImpossiblePenalty
    | ImpossiblePoints
)
PoolFault = (
    NotEliminated
    | TooLateToRejoin
    | SplitNotAllowed
    | TooManyToSplit
    | ScoreTooLowToSplit
    | DropGapTooWide
)
