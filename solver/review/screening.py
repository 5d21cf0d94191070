"""Plays one record, and counts whom its discards help and which shows were thrown away.

A player's turns are not independent, so a deal is at most one hit.
"""

from collections.abc import Collection

from solver.games import game_of
from solver.melds import top_rank
from solver.play.deal import DealInProgress
from solver.play.record import Discard, Record
from solver.review.card_sets import melded, near, set_of, wanted
from solver.review.counts import Counts, Measure, Omission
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
        counts.omissions[Omission.NOT_FROM_ITS_SEEDS] += 1
        return
    counts.deals += 1
    if violation:
        counts.omissions[Omission.ILLEGAL_MOVE] += 1
    repeats = counts.tallies[Measure.REPEATED_SHOE, ()]
    repeats.count(f"{name} (as {dealt_before})", 1, dealt_before is not None)
    if dealt_before is None:  # The same cards again are no new trial of anyone's luck.
        count_luck(deal, name, counts)
    count_feeding(deal, name, counts)
    if game.has_distance:
        count_dumping(deal, missed, name, counts)
    else:
        counts.omissions[Omission.SHOWS] += 1


# A deal counts as fed once its discards are this many times likelier from a feeder than from a
# blind choice. So a blind player feeds at most one deal in this many, however long it is.
FEEDING_ODDS = 6
# That feeder looks at the next hand on most turns, and then favours its cards by these weights.
_LOOKS, _WANTED, _NEAR = 0.7, 30, 10


def count_feeding(deal: DealInProgress, name: str, counts: Counts) -> None:
    """Add a trial for each player who had a chance to give the next one a card that helps."""
    top, jokers = top_rank(deal.rules), set_of(deal.table.before_second_joker().jokers)
    hands, seats = dict(deal.layout.hands), list(deal.record.players)
    odds: dict[tuple[str, str], float] = {}
    first_chances: dict[tuple[str, str], tuple[bool, float]] = {}
    for turn in deal.state.turns:
        giver, hands[turn.player] = turn.player, turn.hand
        if turn.ended_by == Discard.name and turn.discarded is not None and not turn.out:
            pair = giver, seats[(seats.index(giver) + 1) % len(seats)]
            thrown, theirs = 1 << turn.discarded, set_of(hands[pair[1]]) & ~jokers
            # Nobody is expected to give up a joker, so it is a choice only if it was made.
            choices = set_of(turn.hand) & ~jokers | thrown
            can_be_taken = choices if deal.rules.take_discarded_joker == "always" else ~jokers
            best = (wanted(theirs, top) | jokers) & choices & can_be_taken
            good = near(theirs, top) & choices & ~jokers & ~best
            if (best or good) and (so_far := odds.get(pair, 1)) < FEEDING_ODDS:
                odds[pair] = so_far * odds_of(thrown, choices, best, good)
            # Most players keep their melds, and many deals are too short for the odds to grow.
            if pair not in first_chances and best:
                loose = choices & ~melded(choices & ~jokers, top)
                if gifts := (best & loose).bit_count():
                    first_chances[pair] = bool(thrown & best), gifts / loose.bit_count()
        if turn.out:
            seats.remove(giver)
        if turn.second_joker_open:
            jokers = set_of(deal.table.jokers)
    for pair, reached in odds.items():
        for players in (pair, pair[:1]):
            counts.tallies[Measure.FED, players].count(name, 1, reached >= FEEDING_ODDS)
    for pair, (is_given, if_blind) in first_chances.items():
        counts.tallies[Measure.FIRST_GIFT, pair].count(name, 1, is_given, if_blind)
        counts.tallies[Measure.FIRST_GIFT, pair[:1]].count(name, 1, is_given)


def odds_of(thrown: int, choices: int, best: int, good: int) -> float:
    """Return how much likelier a discard is from a feeder than from a blind choice."""
    weight = _WANTED if thrown & best else _NEAR if thrown & good else 1
    others = choices.bit_count() - best.bit_count() - good.bit_count()
    mean = (_WANTED * best.bit_count() + _NEAR * good.bit_count() + others) / choices.bit_count()
    return 1 - _LOOKS + _LOOKS * weight / mean


def count_dumping(deal: DealInProgress, missed: Collection[int], name: str, counts: Counts) -> None:
    """Add each player's trials, in all and with each opponent. `missed` holds moves."""
    state = deal.state
    who_missed = {turn.player for turn in state.turns if turn.move in missed}
    shown = {show.player: show.hand.valid for show in state.shows}
    for player in state.players.values():
        is_wrong = shown.get(player.id) is False
        trials = [
            (Measure.WRONG_SHOWS, 1, is_wrong),
            (Measure.WRONG_BY_TURN, player.turns, is_wrong),
        ]
        if player.id in who_missed or shown.get(player.id):
            trials.append((Measure.MISSED_SHOWS, 1, player.id in who_missed))
        for other in state.players:
            players = (player.id,) if other == player.id else (player.id, other)
            for measure, number, hit in trials:
                counts.tallies[measure, players].count(name, number, hit)
