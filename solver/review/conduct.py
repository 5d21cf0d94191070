"""Counts what players decide: whom their discards help, and the shows that they throw away.

A player's turns are not independent, so a deal is at most one hit.
"""

from collections.abc import Collection

from solver.hand.melds import top_rank
from solver.play.deal import DealInProgress
from solver.play.moves import Discard
from solver.review.card_sets import melded, near, set_of, wanted
from solver.review.counts import Counts, Measure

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
