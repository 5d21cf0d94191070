"""The distance to a show: its mean cost beside the integer programme's, and its slowest hand."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import solver
from benchmarks.unit import Figure, at_most, in_units, seconds_each
from service.limits import WORK_BUDGET_SECONDS
from solver import VARIANTS, Rules, parse_cards, parse_cut, set_table
from tests.oracles.distance import DECK, by_programme, shoe_of
from tests.oracles.referee import RANKS, Oracle

_HARD_HANDS = 3_000
_UNUSUAL = {
    "ace": "low",
    "wild_as_natural": False,
    "tunnela_is_pure": False,
    "joker_only_sequence": False,
    "max_set_size": 5,
    "loose_jokers": True,
    "sequence_of_four": True,
}


class Hand(NamedTuple):
    rules: Rules
    cut: str
    cards: list[str]
    unavailable: list[str]

    def distance(self, *, outs: bool) -> Any:
        table, gone = set_table(self.rules, parse_cut(self.cut)), parse_cards(self.unavailable)
        return solver.distance(parse_cards(self.cards), table, unavailable=gone, outs=outs)

    def by_programme(self) -> None:
        rules = self.rules.settings()
        oracle = Oracle(rules, [self.cut if rules["neighbour_jokers"] else self.cut[:-1]])
        left = shoe_of(rules) - Counter(self.cards)
        assert by_programme(oracle, self.cards, left) == self.distance(outs=False).cards_away


def _dealt(rng: Random, variant: str) -> Hand:
    rules = VARIANTS[variant]
    shoe = [*shoe_of(rules.settings()).elements()]
    return Hand(rules, rng.choice(DECK), rng.sample(shoe, rules.hand_size), [])


def _hard(rng: Random) -> Hand:
    """Many cards, no special show, odd settings, a dense or a ragged hand, and a thin shoe."""
    sequences = rng.randint(0, 4)
    settings = {name: value for name, value in _UNUSUAL.items() if rng.random() < 0.3} | {
        "decks": rng.randint(1, 3),
        "printed_jokers_per_deck": rng.randint(0, 2),
        "min_sequences": sequences,
        "min_pure_sequences": rng.randint(0, min(sequences, 3)),
        "max_jokers_per_sequence": rng.choice([None, None, None, 0, 1, 2]),
        **dict.fromkeys(("show_tunnelas", "show_dublees", "show_jokers")),
    }
    rules, cut = VARIANTS["twenty_one"].changed(settings), rng.choice(DECK)
    shoe = [*shoe_of(rules.settings()).elements()]
    rng.shuffle(shoe)
    low = rng.randrange(9)
    favoured = rng.choice([RANKS, RANKS[low : low + 5], RANKS[::2], [cut[:-1], "J"]])
    shoe.sort(key=lambda card: rng.random() * (0.1 if card[:-1] in favoured else 1))
    rest = rng.sample(shoe[21:], len(shoe) - 21)
    gaps = RANKS[:: rng.choice([3, 4])]
    gone = [
        [],
        rest[rng.randrange(25) :],
        rest[: rng.randrange(len(rest))],
        [card for card in rest if card == "JK" or card[:-1] in (*gaps, cut[:-1])],
    ]
    return Hand(rules, cut, shoe[:21], rng.choice(gone))


def distance(rng: Random) -> Iterator[Figure]:
    for variant, cards, targets in (("points", 13, (20, 150)), ("twenty_one", 21, (500, None))):
        for outs, target in zip((False, True), targets, strict=True):
            hands = [_dealt(rng, variant) for _ in range(400 if outs else 4_000)]
            units = in_units(lambda hand, outs=outs: hand.distance(outs=outs), hands)
            measure = f"cards away, {cards} dealt" + ", with outs" * outs
            yield at_most(measure, units, target) if target else Figure(measure, f"{units:.0f} E")
        units = in_units(Hand.by_programme, hands[:20])
        yield Figure(f"the integer programme, {cards} dealt", f"{units:.0f} E")


def slowest_distance(rng: Random) -> Iterator[Figure]:
    hands = (_hard(rng) for _ in range(_HARD_HANDS))
    timed = ((seconds_each(lambda each: each.distance(outs=True), [hand]), hand) for hand in hands)
    seconds, hand = max(timed, key=lambda each: each[0])
    yield Figure(
        f"the slowest distance and outs of {_HARD_HANDS:,} hard hands",
        f"{seconds:.2f} s",
        f"{WORK_BUDGET_SECONDS:g} s",
        seconds < WORK_BUDGET_SECONDS,
    )
    usual = VARIANTS["twenty_one"].settings().items()
    cards, gone = (" ".join(sorted(each)) for each in (hand.cards, hand.unavailable))
    settings = dict(hand.rules.settings().items() - usual)
    yield Figure("that hand", f"{cards}, cut {hand.cut}, without {gone}, {settings}")
