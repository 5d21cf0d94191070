"""Deals one hand of an exam from one shoe: the groups of a pattern, and melds around them."""

import re
from collections.abc import Callable, Iterable, Sequence
from random import Random

from solver.cards import (
    ACE,
    DECK,
    JOKER,
    KING,
    SUIT_NAMES,
    SUITS,
    Card,
    Cards,
    card_of,
    cut_of,
    rank_of,
    suit_of,
)
from solver.exam.patterns import JOKER_KINDS, RANKS
from solver.exam.questions import Question
from solver.games import game_of
from solver.melds import LONG_RUN, MAX_RUN, MIN_MELD, read_group, top_rank
from solver.rules import Rules
from solver.table import Shoe, set_table

_CARD = re.compile(r"(10|[2-9AJQK])([a-dSHDC]?)").fullmatch
_TRIES = 30
_LONGEST_WITH_NO_WILD_CARD = 9


class Misdeal(Exception):
    """The shoe, the cut or the size of a hand does not allow what was asked for."""


class Dealer:
    def __init__(self, rules: Rules, rng: Random, pattern: str = "", size: int = 0) -> None:
        self.rules, self.rng, self.size = rules, rng, size or rules.hand_size
        self._shoe, self._suits = Shoe(rules), rng.sample(SUITS, len(SUITS))
        # Around a pattern the cards and the cut are plain, so a wrong answer points at the pattern.
        self._ranks, self._top = range(2 if pattern else 1, KING + 1), KING if pattern else ACE
        cut, _, groups = pattern.lstrip("~").rpartition(":")
        named = filter(None, map(_CARD, [cut, *groups.split()]))
        highest = max((RANKS.index(each[1]) + 1 for each in named), default=KING)
        self._shift = rng.randint(0, KING - highest) if pattern.startswith("~") else 0
        self._set_the_table(cut, may_cut_a_joker=not pattern)
        self.groups = [
            self._group(part.split(), may_be_wild=bool(cut)) for part in groups.split("|") if part
        ]
        if self.room < 0:
            raise Misdeal

    @property
    def room(self) -> int:
        return self.size - sum(map(len, self.groups))

    def _set_the_table(self, named: str, *, may_cut_a_joker: bool) -> None:
        rng, rules = self.rng, self.rules
        if len(names := named.split("+") if named else []) > rules.wild_ranks:
            raise Misdeal
        cards = rng.choices([*DECK, *[JOKER] * 6 * may_cut_a_joker], k=rules.wild_ranks)
        for at, name in enumerate(names):
            any_suit = "" if name[-1].islower() else rng.choice("abcd")
            cards[at] = JOKER if name == "JK" else self._card(name + any_suit)
        rng.shuffle(cards)
        first, second, *_ = *map(cut_of, self.take(cards)), None, None
        is_closed = second and not named and rng.random() < 0.1
        self.table = set_table(rules, first, None if is_closed else second)

    def _card(self, name: str) -> Card:
        found = _CARD(name)
        assert found, name
        rank, letter = RANKS.index(found[1]) + 1 + self._shift, found[2] or "a"
        is_real = letter in SUIT_NAMES
        return card_of(rank, SUIT_NAMES.index(letter) if is_real else self._suits[ord(letter) - 97])

    def _group(self, names: Sequence[str], *, may_be_wild: bool) -> Cards:
        cards = {at: self._card(name) for at, name in enumerate(names) if _CARD(name)}
        may_be_wild |= len(cards) > _LONGEST_WITH_NO_WILD_CARD
        if not may_be_wild and not self.table.jokers.isdisjoint(cards.values()):
            raise Misdeal
        self.take(cards.values())
        return tuple(
            cards[at] if at in cards else self.joker(name) for at, name in enumerate(names)
        )

    def take(self, cards: Iterable[Card]) -> Cards:
        cards, left = tuple(cards), self._shoe.left
        if any(cards.count(card) > left[card] for card in cards):
            raise Misdeal
        self._shoe.take(cards)
        return cards

    def joker(self, kind: str = "*") -> Card:
        kinds = self.rng.sample(JOKER_KINDS, len(JOKER_KINDS)) if kind == "*" else [kind]
        for each in kinds:
            if cards := [card for card in self._jokers_of(each) if self._shoe.left[card]]:
                return self.take([self.rng.choice(cards)])[0]
        raise Misdeal

    def _jokers_of(self, kind: str) -> Sequence[Card]:
        if kind in ("JK", "N"):
            return [JOKER] if kind == "JK" else self.table.value_cards[::2]
        cut = self.table.cuts[kind == "W2"]
        suits = {"W": self._suits[1:], "Wa": self._suits[:1]}.get(kind, self._suits)
        return [card_of(cut.rank, suit) for suit in suits] if cut else []

    def _plain(self, draw: Callable[[], Cards]) -> Cards:
        """Draw until the shoe has the cards, and none is a joker."""
        left, jokers = self._shoe.left, self.table.jokers
        for _ in range(_TRIES):
            if jokers.isdisjoint(cards := draw()) and all(left[card] for card in cards):
                self._shoe.take(cards)
                return cards
        raise Misdeal

    def run(self, length: int, ranks: Sequence[int] = ()) -> Cards:
        """It starts on one of the `ranks`."""
        top, choose = min(self._top, top_rank(self.rules)), self.rng.choice
        if not (lows := [low for low in ranks or self._ranks if low + length - 1 <= top]):
            raise Misdeal
        return self._plain(lambda: _run(choose(lows), length, choose(SUITS)))

    def set(self, size: int, ranks: Sequence[int] = ()) -> Cards:
        def draw() -> Cards:
            rank = self.rng.choice(ranks or self._ranks)
            return tuple([card_of(rank, suit) for suit in self.rng.sample(SUITS, size)])

        return self._plain(draw)

    def card(self, ranks: Sequence[int] = ()) -> Card:
        choose = self.rng.choice
        return self._plain(lambda: (card_of(choose(ranks or self._ranks), choose(SUITS)),))[0]

    def with_one_changed(self, cards: Cards, other: Card) -> Cards:
        at = self.rng.randrange(len(cards))
        return (*cards[:at], other, *cards[at + 1 :])

    def add_melds(self, pure: int, impure: int, loose: int = 0, *, long: bool = True) -> None:
        """Fill the hand with so many sequences, then sets, and at least so many `loose` cards.

        If `long`, a sequence may have any length, and has four cards if the rules need that.
        """
        rng, room = self.rng, max(0, self.room - loose)
        runs = [MIN_MELD] * min(pure + impure, room // MIN_MELD)
        sets: list[int] = []
        if runs and long and self.rules.sequence_of_four and sum(runs) < room:
            runs[0] = LONG_RUN
        while spare := room - sum(runs) - sum(sets):
            may_grow = [at for at, length in enumerate(runs) if long and length < MAX_RUN - 2]
            sizes = [n for n in (3, 4) if n <= spare and (may_grow or spare - n not in (1, 2, 5))]
            if sizes and not (may_grow and rng.random() < 0.2):
                sets.append(rng.choice(sizes))
            elif may_grow:
                runs[rng.choice(may_grow)] += 1
            elif spare >= MIN_MELD:
                sets.append(min(spare, len(SUITS)))
            else:
                break
        for at, length in enumerate(runs):
            run = self.run(length)
            self.groups.append(run if at < pure else self.with_one_changed(run, self.joker()))
        self.groups += map(self.set, sets)
        self.add_loose_cards()

    def add_loose_cards(self) -> None:
        most = self.rng.choice([1, 5, 5, 5])  # Some apps make a group of each loose card.
        while self.room:
            cards = tuple(self.card() for _ in range(self.rng.randint(1, min(self.room, most))))
            is_a_meld = not read_group(cards, self.table).reason
            self.groups += [(card,) for card in cards] if is_a_meld else [_in_order(cards)]

    def question(self) -> Question:
        if max(map(len, self.groups)) == 1:  # A row of single cards is refused as a mistake.
            raise Misdeal
        fields = game_of(self.rules).hand_fields
        has_an_upcard = "open_card" in fields and self.rules.has_open_card
        return Question(
            tuple(self.groups),
            self.table.cuts,
            open_card=self.card() if has_an_upcard else None,
            may_discard=self.size > self.rules.hand_size if "may_discard" in fields else None,
        )


def _run(low: int, length: int, suit: int) -> Cards:
    return tuple([card_of(rank, suit) for rank in range(low, low + length)])


def _in_order(cards: Cards) -> Cards:
    return tuple(sorted(cards, key=lambda card: (suit_of(card), rank_of(card))))
