"""Evidence for a test lab: is each card as likely in each place, and beside each other card?

The shoe's cards are numbered, so that even two copies of one card are told apart.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.stats import chi2

from benchmarks.unit import Figure
from solver.shuffle import Seeds, below, shuffle

CARDS = 108
LEVEL = 0.001  # Of each test, over both its tails.
_SHOES = 1_000_000
_LOT = 10_000

Shuffle = Callable[[list[int], Iterator[int]], None]


def swaps_with_any_place(pack: list[int], stream: Iterator[int]) -> None:
    for place in range(len(pack) - 1, 0, -1):
        other = below(len(pack), stream)
        pack[place], pack[other] = pack[other], pack[place]


def never_stays(pack: list[int], stream: Iterator[int]) -> None:
    for place in range(len(pack) - 1, 0, -1):
        other = below(place, stream)
        pack[place], pack[other] = pack[other], pack[place]


def takes_ten_bits(pack: list[int], stream: Iterator[int]) -> None:
    """It skips no number, so low remainders are a little likelier."""
    shuffle(pack, (number % 2**10 for number in stream))


def sometimes_deals_a_joker_first(pack: list[int], stream: Iterator[int]) -> None:
    shuffle(pack, stream)
    if not below(100, stream):
        joker = pack.index(len(pack) - 1)
        pack[0], pack[joker] = pack[joker], pack[0]


def sometimes_keeps_a_pair(pack: list[int], stream: Iterator[int]) -> None:
    """No card favours a place, so only the test of neighbours can see this."""
    shuffle(pack, stream)
    if not below(100, stream):
        second, after_first = pack.index(1), (pack.index(0) + 1) % len(pack)
        pack[second], pack[after_first] = pack[after_first], pack[second]


PLANTED: dict[str, Shuffle] = {
    "each swap is with any place": swaps_with_any_place,
    "no card is swapped with itself": never_stays,
    "numbers have ten bits, and none is skipped": takes_ten_bits,
    "one shoe in 100 has a joker on top": sometimes_deals_a_joker_first,
    "one shoe in 100 keeps two cards together": sometimes_keeps_a_pair,
}


class Test(NamedTuple):
    statistic: float
    freedom: int

    @property
    def chance(self) -> float:
        """That of a figure so far out, either way. Counts that are too even are suspect too."""
        above, under = (tail(self.statistic, self.freedom) for tail in (chi2.sf, chi2.cdf))
        return float(2 * min(above, under))

    @property
    def passes(self) -> bool:
        return self.chance >= LEVEL

    def __str__(self) -> str:
        return f"χ² = {self.statistic:,.0f} on {self.freedom:,} degrees, p = {self.chance:.2g}"


def _seeds(name: str, number: int) -> Seeds:
    """Seeds that only count up are the hardest case. The server's and a client's take turns."""
    server, client = (number, 0) if number % 2 else (0, number)
    return Seeds(server_seed=f"{name} {server:032}", client_seeds=(str(client),))


def counted(method: Shuffle, name: str, numbers: range) -> np.ndarray:
    """Return two tables: by card and place, and by card and the card that follows it."""
    shoes = []
    for number in numbers:
        method(pack := list(range(CARDS)), _seeds(name, number).stream("deal"))
        shoes.append(pack)
    cards = np.array(shoes)
    cells = cards * CARDS + np.arange(CARDS), cards[:, :-1] * CARDS + cards[:, 1:]
    return np.array([np.bincount(each.ravel(), minlength=CARDS**2) for each in cells])


def tests_of(counts: np.ndarray) -> tuple[Test, Test]:
    """Pearson's statistic for each table. Every cell has a chance of one in `CARDS` in a shoe."""
    places, neighbours = counts
    expected = places.sum() / CARDS**2
    neighbours = neighbours[~np.eye(CARDS, dtype=bool).ravel()]  # No card follows itself.
    by_place, by_pair = (((each - expected) ** 2).sum() / expected for each in (places, neighbours))
    # A shoe has each card just once. That leaves the second with a mean of (n - 1)², and the first
    # with n / (n - 1) times as much.
    freedom = (CARDS - 1) ** 2
    return Test(by_place * (CARDS - 1) / CARDS, freedom), Test(by_pair, freedom)


def _tested(method: Shuffle, name: str) -> tuple[Test, Test]:
    lots = (range(first, first + _LOT) for first in range(0, _SHOES, _LOT))
    with ProcessPoolExecutor() as pool:
        return tests_of(sum(pool.map(partial(counted, method, name), lots)))


def randomness(rng: Random) -> Iterator[Figure]:
    name, kinds = rng.randbytes(4).hex(), ("card by place", "neighbouring pairs")
    for kind, test in zip(kinds, _tested(shuffle, name), strict=True):
        yield Figure(f"{_SHOES:,} shoes, {kind}", str(test), f"p ≥ {LEVEL}", test.passes)
    for bias, method in PLANTED.items():
        tests = _tested(method, name)
        found = "; ".join(f"{kind}: {test}" for kind, test in zip(kinds, tests, strict=True))
        is_caught = not all(test.passes for test in tests)
        yield Figure(f"the same, where {bias}", found, f"a p < {LEVEL}", is_caught)
