"""Plays one record, and adds it to the counts of a history."""

from solver.games import game_of
from solver.play.record import Record
from solver.review.conduct import count_dumping, count_feeding
from solver.review.counts import Counts, Lack, Measure
from solver.review.luck import count_luck
from solver.review.review import play_for_missed_shows
from solver.rules import Rules


def count_record(
    record: Record, rules: Rules, name: str, counts: Counts, dealt_before: str | None = None
) -> None:
    """Count a record as far as its first illegal move. One that is refused changes no count.

    `dealt_before` names an earlier deal that had the same cards.
    """
    game = game_of(rules)
    deal = game.start(record, rules)
    violation, missed = play_for_missed_shows(deal)
    if deal.seed_faults:  # Which cards were really dealt is then not known.
        counts.lacks[Lack.NOT_FROM_ITS_SEEDS] += 1
        return
    counts.deals += 1
    if violation:
        counts.lacks[Lack.ILLEGAL_MOVE] += 1
    repeats = counts.tallies[Measure.REPEATED_SHOE, ()]
    repeats.count(f"{name} (as {dealt_before})", 1, dealt_before is not None)
    if dealt_before is None:  # The same cards again are no new trial of anyone's luck.
        count_luck(deal, name, counts)
    count_feeding(deal, name, counts)
    if game.has_distance:
        count_dumping(deal, missed, name, counts)
    else:
        counts.lacks[Lack.SHOWS] += 1
