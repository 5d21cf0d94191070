"""The chance of a count so high, or so low. Each is exact, or errs toward innocence."""

from math import exp, log, log1p

from scipy.special import betainc, betaincc, logsumexp
from scipy.stats import hypergeom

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
