"""Each tally as a statistical test, corrected for all the others."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import comb, exp, log, log1p

from scipy.special import betainc, betaincc, logsumexp
from scipy.stats import hypergeom

from solver.review.counts import Counts, Measure, Players, Tally, cards_after_cards, cards_in_places
from solver.review.screening import FEEDING_ODDS

# The sizes of bias that `Sequential` looks for, as the logarithms of odds ratios.
_BIASES = [0.02 * 2**step for step in range(9)]


class Binomial:
    """Trials whose number is fixed. If their chances differ, the true tails are thinner.

    That is Hoeffding's theorem of 1956, which covers cards dealt without replacement too. It holds
    from one past the mean.
    """

    def __init__(self, trials: int, expected: float) -> None:
        self._trials, self._expected, self._share = trials, expected, min(1, expected / trials)

    def at_least(self, hits: int) -> float:
        if hits < self._expected + 1:
            return 1
        if hits > self._trials:
            return 0
        # SciPy's own bdtr counts in 32 bits.
        return float(betainc(hits, self._trials - hits + 1, self._share))

    def at_most(self, hits: int) -> float:
        if hits > self._expected - 1:
            return 1
        return float(betaincc(hits + 1, self._trials - hits, self._share))


class Sequential:
    """Trials whose chances, and whose number, depend on the earlier ones: good draws end a deal.

    Averaged over some biases, the likelihood ratio has a mean of at most 1 under fair play, however
    the trials stop. So its inverse bounds the chance.
    """

    def __init__(self, trials: int, expected: float) -> None:
        self._trials, self._share = trials, expected / trials

    def at_least(self, hits: int) -> float:
        return self._bound(hits, 1)

    def at_most(self, hits: int) -> float:
        return self._bound(hits, -1)

    def _bound(self, hits: int, side: int) -> float:
        ratios = [
            bias * hits - self._trials * log1p(self._share * (exp(bias) - 1))
            for bias in (side * each for each in _BIASES)
        ]
        return exp(min(0, log(len(ratios)) - logsumexp(ratios)))


class Fisher:
    """Some of a player's deals, against that player's others."""

    def __init__(self, trials: int, other_trials: int, other_hits: int) -> None:
        self._trials, self._other_trials, self._other_hits = trials, other_trials, other_hits
        self.share = other_hits / other_trials if other_trials else None

    def at_least(self, hits: int) -> float:
        if self.share is None or hits <= self.share * self._trials:
            return 1
        hits, trials = min(hits, self._trials), self._trials + self._other_trials
        return float(hypergeom.sf(hits - 1, trials, hits + self._other_hits, self._trials))


FALSE_ALARMS = 0.01  # In a whole fair history.
_SMALLEST_CHANCE = 1e-300
_SAME_CARDS_BY_CHANCE = 1e-18  # At most, for two deals. See `records.py`.


class Signal(StrEnum):
    SHUFFLE = "shuffle"
    REPEATED_SHOE = "repeated_shoe"
    DEALT_LUCK = "dealt_luck"
    DRAW_LUCK = "draw_luck"
    FEEDING = "feeding"
    DUMPING = "dumping"


MEASURES = {
    Signal.SHUFFLE: (
        Measure.CARD_IN_PLACE,
        Measure.CARD_AFTER_CARD,
        Measure.SAME_RANK_NEXT,
        Measure.SAME_SUIT_NEXT,
        Measure.RUN_NEXT,
    ),
    Signal.REPEATED_SHOE: (Measure.REPEATED_SHOE,),
    Signal.DEALT_LUCK: (Measure.DEALT_JOKERS, Measure.DEALT_MELDS),
    Signal.DRAW_LUCK: (Measure.DRAWN_JOKERS, Measure.DRAWN_MELDS, Measure.DRAWN_HELP),
    Signal.FEEDING: (Measure.FED, Measure.FIRST_GIFT),
    Signal.DUMPING: (Measure.MISSED_SHOWS, Measure.WRONG_SHOWS),
}
SIGNALS = {measure: signal for signal, measures in MEASURES.items() for measure in measures}


@dataclass
class Check:
    """One tally, with the chance of each number of hits that it could have had."""

    measure: Measure
    players: Players
    tally: Tally
    expected: float
    at_least: Callable[[int], float]
    at_most: Callable[[int], float] | None = None  # None if too few hits mean nothing.
    cards: tuple[int, int] | None = None  # For the shuffle: a place or a card, and a card.
    among: float = 1  # The correction: how many such tests would use up the false alarms allowed.

    @property
    def signal(self) -> Signal:
        return SIGNALS[self.measure]

    @property
    def is_high(self) -> bool:
        return self.at_most is None or self.tally.hits > self.expected

    @cached_property
    def uncorrected(self) -> float:
        tail = self.at_least if self.is_high or self.at_most is None else self.at_most
        return tail(self.tally.hits)

    @property
    def chance(self) -> float:
        """At most this share of fair histories would show anything so far from chance."""
        return max(_SMALLEST_CHANCE, min(1, self.uncorrected * self.among))  # So NaN gives 1.

    @property
    def is_flagged(self) -> bool:
        return self.chance <= FALSE_ALARMS

    @property
    def deals(self) -> list[str]:
        return [deal for _, deal in (self.tally.high if self.is_high else self.tally.low)]

    @cached_property
    def band(self) -> range:
        """The numbers of hits that get no flag."""
        hits, limit, at_most = range(self.tally.trials + 1), FALSE_ALARMS / self.among, self.at_most
        start = bisect_left(hits, True, key=lambda n: at_most(n) > limit) if at_most else 0
        return range(start, bisect_left(hits, True, key=lambda n: self.at_least(n) <= limit))


def checks_of(counts: Counts) -> list[Check]:
    """Signals share the false alarms equally, and so do a signal's measures.

    So do a measure's players. But most pairs meet too seldom to show anything, so a pair's share
    grows with the square of its trials.
    """
    checks = [*_shuffle_checks(counts), *_repeat_checks(counts), *_player_checks(counts)]
    weights = [check.tally.trials**2 if len(check.players) > 1 else 1 for check in checks]
    in_all = Counter[Measure]()
    for check, weight in zip(checks, weights, strict=True):
        in_all[check.measure] += weight * (2 if check.at_most else 1)
    for check, weight in zip(checks, weights, strict=True):
        check.among = len(MEASURES) * len(MEASURES[check.signal]) * in_all[check.measure] / weight
    return checks


def _shuffle_checks(counts: Counts) -> Iterator[Check]:
    for place, card, tally in cards_in_places(counts):
        tail = Binomial(tally.trials, tally.expected)
        tails = tail.at_least, tail.at_most
        yield Check(Measure.CARD_IN_PLACE, (), tally, tally.expected, *tails, (place, card))
    for first, second, tally in cards_after_cards(counts):
        at_least = Binomial(tally.trials, tally.expected).at_least
        yield Check(
            Measure.CARD_AFTER_CARD, (), tally, tally.expected, at_least, None, (first, second)
        )


def _repeat_checks(counts: Counts) -> Iterator[Check]:
    if tally := counts.tallies.get((Measure.REPEATED_SHOE, ())):
        expected = comb(tally.trials, 2) * _SAME_CARDS_BY_CHANCE

        def at_least(hits: int) -> float:
            return min(1, expected / hits) if hits else 1  # Markov's inequality.

        yield Check(Measure.REPEATED_SHOE, (), tally, expected, at_least)


def _player_checks(counts: Counts) -> Iterator[Check]:
    for (measure, players), tally in counts.tallies.items():
        if len(players) > 1 and measure in SIGNALS:
            yield _pair_check(measure, players, counts)
        elif tally.expected:
            is_fixed = SIGNALS[measure] is Signal.DEALT_LUCK
            tail = (Binomial if is_fixed else Sequential)(tally.trials, tally.expected)
            yield Check(measure, players, tally, tally.expected, tail.at_least, tail.at_most)


def _pair_check(measure: Measure, pair: Players, counts: Counts) -> Check:
    """A pair's deals may differ from others in innocent ways, so two tests must agree."""
    tally, others = counts.tallies[measure, pair], _against_others(measure, pair, counts)
    second: Binomial | Fisher = others
    if measure is Measure.FED:  # Or care with other players would pass for a favour to this one.
        second = Binomial(tally.trials, tally.trials / FEEDING_ODDS)
    elif measure is Measure.FIRST_GIFT:
        second = Binomial(tally.trials, tally.expected)
    elif measure is Measure.WRONG_SHOWS:  # Or longer deals would pass for more wrong shows.
        second = _against_others(Measure.WRONG_BY_TURN, pair, counts)

    def at_least(hits: int) -> float:
        chance = second.at_least(hits)
        return chance if chance == 1 or second is others else max(chance, others.at_least(hits))

    expected = tally.hits if others.share is None else tally.trials * others.share
    return Check(measure, pair, tally, expected, at_least)


def _against_others(measure: Measure, pair: Players, counts: Counts) -> Fisher:
    own, every = counts.tallies[measure, pair], counts.tallies[measure, pair[:1]]
    return Fisher(own.trials, every.trials - own.trials, every.hits - own.hits)


def flags_among(checks: list[Check]) -> list[Check]:
    """Return the least likely check of each signal for each player, or for each giver.

    Whoever sits with a gainer shares the deals that were thrown, and must not be named for that.
    """
    flags: dict[tuple[Signal, Players], Check] = {}
    for check in sorted((each for each in checks if each.is_flagged), key=least_likely_first):
        about = check.players[:1] if check.signal is Signal.DUMPING else check.players
        flags.setdefault((check.signal, about), check)
    return list(flags.values())


def least_likely_first(check: Check) -> tuple[float, float, Players]:
    return check.uncorrected * check.among, check.expected - check.tally.hits, check.players
