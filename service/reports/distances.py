"""What the desk and the reports say of how near a hand, or a player, came to a show."""

from typing import NamedTuple

from solver.cards import NAMES
from solver.games import game_of
from solver.hand import Verdict
from solver.play.record import Record
from solver.review.review import PlayerReview, review
from solver.rules import Rules

MOST_MOVES_REVIEWED = (
    1_000  # Far more than a real deal has. A longer one must still get its report.
)


class NearMiss(NamedTuple):
    cards_away: int | None
    outs: dict[str, int]


def near_miss(verdict: Verdict) -> NearMiss | None:
    """Return None for cards that make a show, however they were grouped, and for other games."""
    game, best = game_of(verdict.table.rules), verdict.best
    if best.valid or not game.has_distance:
        return None
    cards = best.cards if best.discard is None else [*best.cards, best.discard]
    found = game.distance_at(verdict.table, cards)
    outs = {NAMES[card]: copies for card, copies in (found.outs or {}).items()}
    return NearMiss(found.cards_away, outs)


def reviews_of(played: object, rules: Rules, only: str | None = None) -> dict[str, PlayerReview]:
    """Return each player's review, if what was played is a record that can have them."""
    if not isinstance(played, Record) or not game_of(rules).has_distance:
        return {}
    if not 0 < len(played.moves) <= MOST_MOVES_REVIEWED:
        return {}
    players, violation = review(played, rules, only)
    if violation and violation.message.code == "not_from_seeds" and not violation.move:
        return {}  # The hands that are drawn are the record's, and those measured are the seeds'.
    return {player.id: player for player in players}
