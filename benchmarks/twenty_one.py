"""Hands of 21 cards: the search, its slowest hand, and the integer programme as a baseline."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from benchmarks.hands import DECK, RANKS, meld, swap
from benchmarks.unit import Figure, at_most, in_units, seconds_each
from solver import VARIANTS, judge_cards, parse_cards, parse_cut, set_table, spell
from solver.games.indian.special_shows import best_grouping
from tests.oracles import programme
from tests.oracles.referee import Oracle

_SHOE = DECK * 3 + ["JK"] * 3
_CLIMBS, _STEPS = 12, 500
_NO_SHORT_CUTS = dict.fromkeys(
    ("show_tunnelas", "show_dublees", "show_jokers", "dublees_to_escape")
)
_ANY_SETTINGS: dict[str, tuple[object, ...]] = {
    "min_pure_sequences": (0, 1, 2, 3),
    "max_jokers_per_sequence": (None, 1, 2, 3),
    "max_set_size": (4, 13),
    "ace_points": (1, 10),
    **dict.fromkeys(("sequence_of_four", "joker_only_sequence", "loss_protection"), (True, False)),
}


class Hand(NamedTuple):
    cut: str
    cards: list[str]
    settings: dict[str, Any]

    def ready(self) -> tuple[Any, Any]:
        rules = VARIANTS["twenty_one"].changed(self.settings)
        return parse_cards(self.cards), set_table(rules, parse_cut(self.cut))


def _dealt(rng: Random) -> Hand:
    cut, *cards = rng.sample(_SHOE, 22)
    return Hand(cut, cards, {})


def _near(rng: Random) -> Hand:
    """A valid show with up to four jokers, and up to two cards swapped."""
    while True:
        cut, sizes = (
            rng.choice(DECK),
            rng.choice([(3,) * 7, (3, 3, 4, 4, 4, 3), (4, 5, 3, 3, 3, 3)]),
        )
        groups = [
            meld(rng, size, run=at < 3 or rng.random() < 0.5, ranks=[*RANKS, "A"])
            for at, size in enumerate(sizes)
        ]
        jokers = spell(sorted(set_table(VARIANTS["twenty_one"], parse_cut(cut)).jokers))
        for joker in rng.choices(jokers, k=rng.randint(0, 4)):
            group = rng.choice(groups[3:])
            group[rng.randrange(len(group))] = joker
        if Counter(card for group in groups for card in group) <= Counter(_SHOE):
            swap(rng, groups, _SHOE)
            return Hand(cut, [card for group in groups for card in group], {})


def _search(ready: tuple[Any, Any]) -> object:
    return best_grouping(*ready)


def _climb(rng: Random, choices: dict[str, tuple[object, ...]], steps: int) -> tuple[float, Hand]:
    settings = choices and _NO_SHORT_CUTS | {
        name: rng.choice(each) for name, each in choices.items()
    }
    pool = rng.choice(
        [DECK[:13] * 3, DECK[:26] * 2, [card for card in DECK if card[0] in "234567"]]
    )
    slowest, hand = 0.0, Hand(rng.choice(DECK), rng.sample(pool, 22), dict(settings))
    for _ in range(steps):
        cut, cards = rng.choice([hand.cut] * 9 + [rng.choice(DECK)]), list(hand.cards)
        like = rng.choice([card for card in cards if card != "JK"])
        alike = [like[:-1] + rng.choice("SHDC"), rng.choice(RANKS) + like[-1]]
        cards[rng.randrange(22)] = rng.choice([*alike, *alike, rng.choice(DECK), "JK"])
        if Counter(cards) <= Counter(_SHOE):
            ready = [(other := Hand(cut, cards, hand.settings)).ready()]
            # Timed again before it is believed.
            if (
                seconds_each(_search, ready) > slowest
                and (again := seconds_each(_search, ready)) > slowest
            ):
                slowest, hand = again, other
            if slowest > 2:
                break
    return slowest, hand


def twenty_one(rng: Random) -> Iterator[Figure]:
    for name, make, target in (("dealt", _dealt, 1), ("near", _near, 5)):
        made = [make(rng) for _ in range(4000)]
        yield at_most(
            f"21 cards, {name}", in_units(_search, [hand.ready() for hand in made]), target
        )

        def by_programme(hand: Hand) -> None:
            best = judge_cards(*hand.ready()).best
            oracle = Oracle(VARIANTS["twenty_one"].settings(), [hand.cut])
            assert programme.best(oracle, hand.cards) == (not best.valid, best.score, best.counted)

        yield Figure(
            f"the integer programme, {name}", f"{in_units(by_programme, made[:100]):.0f} E"
        )
    _, hand = max((_climb(rng, {}, _STEPS) for _ in range(_CLIMBS)), key=lambda found: found[0])
    yield at_most("the slowest 22 cards found", in_units(_search, [hand.ready()] * 20), 500)
    yield Figure("that hand", f"{' '.join(sorted(hand.cards))}, cut {hand.cut}")


def any_settings(rng: Random) -> Iterator[Figure]:
    seconds, hand = max(
        (_climb(rng, _ANY_SETTINGS, 150) for _ in range(16)), key=lambda found: found[0]
    )
    yield Figure(
        "the slowest 22 cards under any settings", f"{seconds:.2f} s", "10 s", seconds < 10
    )
    yield Figure("that hand", f"{' '.join(sorted(hand.cards))}, cut {hand.cut}, {hand.settings}")
