"""Hunts for the slowest hand, by hill-climbing over the cards and the settings."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from benchmarks.hands import DECK, RANKS
from benchmarks.unit import Figure, at_most, in_units, seconds_each
from solver import VARIANTS, judge_cards, parse_cards, parse_cut, set_table

_CLIMBS, _STEPS = 40, 1200
_SHOE = Counter(DECK * 3 + ["JK"] * 6)
_SETTINGS: dict[str, tuple[object, ...]] = {
    "min_sequences": (0, 1, 2, 3),
    "min_pure_sequences": (0, 1, 2, 3),
    "ace": ("high_or_low", "low"),
    "ace_points": (1, 10, 25),
    "max_set_size": (4, 13),
    **dict.fromkeys(
        (
            "wild_as_natural",
            "tunnela_is_pure",
            "joker_only_sequence",
            "loose_jokers",
            "loss_protection",
        ),
        (True, False),
    ),
}
_CAREFUL = _SETTINGS | {
    "sequence_of_four": (True, False),
    "max_jokers_per_sequence": (0, 1, 2, 3, 13),
}


class Puzzle(NamedTuple):
    cards: list[str]
    wilds: list[str]
    settings: dict[str, Any]

    def seconds(self) -> float:
        if (
            self.settings["min_pure_sequences"] > self.settings["min_sequences"]
            or Counter(self.cards) - _SHOE
        ):
            return 0
        return seconds_each(Puzzle.judge, [self])

    def judge(self) -> None:
        rules = VARIANTS["two_joker"].changed(self.settings | {"decks": 3})
        judge_cards(parse_cards(self.cards), set_table(rules, *map(parse_cut, self.wilds)))

    def nudged(self, rng: Random, choices: dict[str, tuple[object, ...]]) -> "Puzzle":
        cards, wilds, settings = list(self.cards), list(self.wilds), dict(self.settings)
        for _ in range(rng.randint(1, 2)):
            if (roll := rng.random()) < 0.8:
                like = rng.choice([card for card in cards if card != "JK"] or DECK)
                alike = [like[:-1] + rng.choice("SHDC"), rng.choice(RANKS) + like[-1]]
                cards[rng.randrange(14)] = rng.choice([*alike, *alike, rng.choice(DECK), "JK"])
            elif roll < 0.85:
                wilds[rng.randrange(2)] = rng.choice(RANKS)
            else:
                name = rng.choice(list(choices))
                settings[name] = rng.choice(choices[name])
        return Puzzle(cards, wilds, settings)


def _climb(rng: Random, choices: dict[str, tuple[object, ...]]) -> tuple[float, Puzzle]:
    settings = {name: rng.choice(values) for name, values in choices.items()} | {"min_sequences": 3}
    pool = rng.choice([DECK, DECK[:13] * 2, [card for card in DECK if card[0] in "23456"]])
    slowest, puzzle = 0.0, Puzzle(rng.sample(pool, 14), rng.choices(RANKS, k=2), settings)
    for _ in range(_STEPS):
        other = puzzle.nudged(rng, choices)
        # Timed again before it is believed: a pause, or a first look into the tables, is no find.
        if (
            other.seconds() > slowest
            and (seconds := min(other.seconds(), other.seconds())) > slowest
        ):
            slowest, puzzle = seconds, other
    return slowest, puzzle


def slowest(rng: Random) -> Iterator[Figure]:
    for name, choices, climbs, target in (
        ("", _SETTINGS, _CLIMBS, 150),
        (", under rules on sequences", _CAREFUL, _CLIMBS // 4, 300),
    ):
        _, puzzle = max((_climb(rng, choices) for _ in range(climbs)), key=lambda found: found[0])
        yield at_most(
            f"the slowest hand found{name}", in_units(Puzzle.judge, [puzzle] * 40), target
        )
        cards = " ".join(sorted(puzzle.cards))
        yield Figure("that hand", f"{cards}, wild {puzzle.wilds}, {puzzle.settings}")
