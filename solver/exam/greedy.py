"""Hands whose melds compete for cards, and the greedy ways of grouping that lose on them."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations

from solver.cards import KING, Card, Cards, rank_of, suit_of
from solver.exam.dealer import Dealer, Misdeal
from solver.hand import score
from solver.melds import MIN_MELD, Kind, read_group
from solver.table import Table

# Each takes a meld's kind, its cards and their points. The lowest is taken first.
Preference = Callable[[Kind, Cards, int], tuple[int, ...]]
_RUNS_FIRST = [Kind.PURE_SEQUENCE, Kind.IMPURE_SEQUENCE, Kind.SET]

PREFERENCES: list[Preference] = [
    lambda kind, cards, _: (_RUNS_FIRST.index(kind), -len(cards)),
    lambda kind, cards, _: (_RUNS_FIRST.index(kind), len(cards)),
    lambda kind, cards, _: (-_RUNS_FIRST.index(kind), -len(cards)),
    lambda _, cards, points: (-points, len(cards)),
    lambda _, cards, points: (-len(cards), -points),
]
_LONGEST = 7


def add_crowded_melds(dealer: Dealer) -> None:
    """Fill the hand from a few neighbouring ranks, so that most cards fit more than one meld."""
    rng, low = dealer.rng, dealer.rng.randrange(KING)
    width = rng.randint(3, 6) + dealer.size // 7
    ranks = [(low + step) % KING + 1 for step in range(width)]
    loose = rng.choice([0, 0, 0, 1, 1, 2, 3])
    for _ in range(2 * dealer.size):
        if (room := dealer.room - loose) < MIN_MELD:
            break
        size = rng.choice([n for n in (3, 3, 3, 4, 4, 5) if n <= room and room - n not in (1, 2)])
        with suppress(Misdeal):
            is_a_run = size > 4 or rng.random() < 0.55
            meld = dealer.run(size, ranks[: 1 - size]) if is_a_run else dealer.set(size, ranks)
            if dealer.table.jokers and rng.random() < 0.3:
                meld = dealer.with_one_changed(meld, dealer.joker())
            dealer.groups.append(meld)
    dealer.groups += [(dealer.card(ranks),) for _ in range(dealer.room)]


def greedy_score(cards: list[Card], table: Table, preference: Preference) -> int:
    """Take the meld that is liked best, and again from what is left."""

    def liking(meld: Cards) -> tuple[int, ...]:
        worth = sum(table.points[card] for card in meld)
        return preference(read_group(meld, table).kind, meld, worth)

    left, melds = Counter(cards), []
    while meld := min(_melds_in(left, table), key=liking, default=None):
        melds.append(meld)
        left -= Counter(meld)
    return score(table, melds, tuple(left.elements())).score


def _melds_in(held: Counter[Card], table: Table) -> Iterator[Cards]:
    """Yield the melds that have one joker at most."""
    plain = sorted(held.keys() - table.jokers)
    jokers: list[Cards] = [(), *((card,) for card in sorted(held.keys() & table.jokers)[:1])]
    for alike in (rank_of, suit_of):
        for value in sorted(set(map(alike, plain))):
            near = [card for card in plain if alike(card) == value]
            for size in range(MIN_MELD - 1, _LONGEST + 1):
                groups = (each + joker for each in combinations(near, size) for joker in jokers)
                yield from (each for each in groups if not read_group(each, table).reason)
