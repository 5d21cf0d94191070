"""What an arrangement costs, and whether it is a show. The one place that knows."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from solver.core.cards import Card, Cards, Groups
from solver.hand.melds import LONG_RUN, Kind, read_group
from solver.hand.reasons import Reason
from solver.hand.table import Table
from solver.rules import Rules


class Basis(StrEnum):
    """The rule that says which cards of a hand count toward its score."""

    OUTSIDE_MELDS = "outside_melds"
    OUTSIDE_PURE_SEQUENCES = "outside_pure_sequences"
    ALL_CARDS = "all_cards"
    FULL_COUNT = "full_count"
    SPECIAL_SHOW = "special_show"  # None.
    ESCAPE = "escape"  # None, though it is no show.


class Group(NamedTuple):
    """One group of a scored hand: its cards, how they read, and what each counts."""

    cards: Cards
    kind: Kind
    stands_for: Cards | None
    reason: Reason | None
    points: tuple[int, ...]  # What each card counts: nothing in an exempt meld.


class LayOff(NamedTuple):
    """Cards added to a meld on the table. `meld` is that meld's index."""

    meld: int
    cards: Cards


class Arrangement(NamedTuple):
    """A grouping of a hand, scored."""

    valid: bool
    score: int
    basis: Basis
    counted: int  # The card points outside exempt melds, before the cap or a full count.
    sequences: int
    pure_sequences: int
    groups: tuple[Group, ...]
    deadwood: Cards
    discard: Card | None
    lay_offs: tuple[LayOff, ...]
    special_show: str | None = None

    @property
    def cards(self) -> list[Card]:
        """The hand that is kept, without its discard or lay-offs."""
        return [*(card for group in self.groups for card in group.cards), *self.deadwood]

    @property
    def is_special(self) -> bool:
        """Whether the hand scores nothing because it is a special show or an escape."""
        return self.basis is Basis.SPECIAL_SHOW or self.basis is Basis.ESCAPE

    @property
    def as_groups(self) -> Groups:
        """The hand as a player would put it down, with each deadwood card as a group of one."""
        return (*(group.cards for group in self.groups), *((card,) for card in self.deadwood))


_EXEMPT: dict[Basis, tuple[Kind, ...]] = {
    Basis.OUTSIDE_MELDS: (Kind.PURE_SEQUENCE, Kind.IMPURE_SEQUENCE, Kind.SET),
    Basis.OUTSIDE_PURE_SEQUENCES: (Kind.PURE_SEQUENCE,),
    Basis.ALL_CARDS: (),
    Basis.FULL_COUNT: (),
}


def has_long_run(groups: Iterable[tuple[Cards, Kind]]) -> bool:
    """Return whether any group is a sequence, pure or not, of four cards or more."""
    sequences = (Kind.PURE_SEQUENCE, Kind.IMPURE_SEQUENCE)
    return any(kind in sequences and len(cards) >= LONG_RUN for cards, kind in groups)


def basis_without_enough(pure: int, rules: Rules) -> Basis:
    """Return which cards count in a hand short of sequences, given how many are `pure`."""
    if rules.full_count_without_sequences:
        return Basis.FULL_COUNT
    if pure:
        return Basis.OUTSIDE_PURE_SEQUENCES if rules.loss_protection else Basis.ALL_CARDS
    return Basis.FULL_COUNT if rules.no_pure_sequence == "full_count" else Basis.ALL_CARDS


def score_for(counted: int, basis: Basis, rules: Rules) -> int:
    """Return the score for `counted` card points, after the cap or a full count."""
    if rules.max_score is None:
        return counted
    return rules.max_score if basis is Basis.FULL_COUNT else min(counted, rules.max_score)


def most_points(cards: int, rules: Rules) -> int:
    """Return the highest score that so many cards can have."""
    return rules.max_score or cards * max(10, rules.ace_points)


def score(
    table: Table,
    groups: Sequence[Cards],
    deadwood: Cards = (),
    discard: Card | None = None,
    lay_offs: tuple[LayOff, ...] = (),
) -> Arrangement:
    """Score the groups exactly as they stand."""
    rules, worth = table.rules, table.points
    readings = [read_group(cards, table) for cards in groups]
    kinds = [reading.kind for reading in readings]
    pure = kinds.count(Kind.PURE_SEQUENCE)
    sequences = pure + kinds.count(Kind.IMPURE_SEQUENCE)
    enough = (
        sequences >= rules.min_sequences
        and pure >= rules.min_pure_sequences
        and (not rules.sequence_of_four or has_long_run(zip(groups, kinds, strict=True)))
    )
    basis = Basis.OUTSIDE_MELDS if enough else basis_without_enough(pure, rules)
    exempt = _EXEMPT[basis]

    counted = sum([worth[card] for card in deadwood])
    unmelded = bool(deadwood)
    scored = []
    for cards, (kind, stands_for, reason) in zip(groups, readings, strict=True):
        if kind in exempt:
            points = (0,) * len(cards)
        else:
            points = tuple([worth[card] for card in cards])
            counted += sum(points)
            unmelded = unmelded or bool(cards)
        scored.append(Group(cards, kind, stands_for, reason, points))

    # Only jokers are worth nothing, so with nothing counted only jokers can be unmelded.
    valid = basis is Basis.OUTSIDE_MELDS and not counted and (rules.loose_jokers or not unmelded)
    total = score_for(counted, basis, rules)
    return Arrangement(
        valid, total, basis, counted, sequences, pure, tuple(scored), deadwood, discard, lay_offs
    )
