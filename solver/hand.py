"""One hand: what an arrangement of it costs, and the verdict on it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from solver.cards import Card, Cards, Groups, in_a_row
from solver.errors import Refusal, count
from solver.melds import LONG_RUN, Kind, read_groups
from solver.messages import N_, Message
from solver.rules import Rules
from solver.table import Cuts, Shoe, Table, value_of
from solver.typed_hand import TypedHand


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
    reason: Message | None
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
        return [card for group in self.groups for card in group.cards] + list(self.deadwood)

    @property
    def is_special(self) -> bool:
        """Whether the hand scores nothing because it is a special show or an escape."""
        return self.basis is Basis.SPECIAL_SHOW or self.basis is Basis.ESCAPE

    @property
    def as_groups(self) -> Groups:
        """The hand as a player would put it down, with each deadwood card as a group of one."""
        return (*(group.cards for group in self.groups), *((card,) for card in self.deadwood))

    @property
    def spelt(self) -> str | Message:
        groups = " | ".join(in_a_row(group.cards) for group in self.groups if group.cards)
        if not self.deadwood:
            return groups
        return Message(
            "{groups} with {cards} left over", groups=groups, cards=in_a_row(self.deadwood)
        )


# An enum's member is slow to look up for every hand.
_PURE, _IMPURE, _OUTSIDE_MELDS = Kind.PURE_SEQUENCE, Kind.IMPURE_SEQUENCE, Basis.OUTSIDE_MELDS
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
    readings = read_groups(groups, table)
    kinds = [reading.kind for reading in readings]
    pure = kinds.count(_PURE)
    sequences = pure + kinds.count(_IMPURE)
    enough = (
        sequences >= rules.min_sequences
        and pure >= rules.min_pure_sequences
        and (not rules.sequence_of_four or has_long_run(zip(groups, kinds, strict=True)))
    )
    basis = _OUTSIDE_MELDS if enough else basis_without_enough(pure, rules)
    exempt = _EXEMPT[basis]

    counted = sum(map(worth.__getitem__, deadwood))
    unmelded = bool(deadwood)
    scored = []
    for cards, (kind, stands_for, reason) in zip(groups, readings, strict=True):
        if kind in exempt:
            points = (0,) * len(cards)
        else:
            points = tuple(map(worth.__getitem__, cards))
            counted += sum(points)
            unmelded = unmelded or bool(cards)
        scored.append(Group(cards, kind, stands_for, reason, points))

    # Only jokers are worth nothing, so with nothing counted only jokers can be unmelded.
    valid = enough and not counted and (rules.loose_jokers or not unmelded)
    total = score_for(counted, basis, rules)
    return Arrangement(
        valid, total, basis, counted, sequences, pure, tuple(scored), deadwood, discard, lay_offs
    )


# The fields of a hand that only some games have.
GAME_FIELDS = ("open_card", "may_discard", "table_melds", "lay_offs", "taken_from_waste")


@dataclass(frozen=True, kw_only=True)
class Hand(Cuts):
    """A hand to be judged: as its player grouped it, as loose cards, or as typed text."""

    groups: Groups | None = None
    cards: Cards | None = None
    text: TypedHand | None = None
    may_discard: bool | None = None
    table_melds: Groups | None = None
    lay_offs: tuple[LayOff, ...] | None = None
    taken_from_waste: Card | None = None

    def check_has_cards(self) -> None:
        """Refuse a hand that has both `groups` and `cards`, or neither."""
        check_not_both(self.groups, self.cards)
        if self.groups is None and self.cards is None:
            detail = "Send `groups` for a hand as the player grouped it, or `cards` ungrouped."
            raise Refusal("required", detail, "cards")

    def ungrouped(self, rules: Rules) -> Cards:
        """Return its cards. Groups are checked here, while a fault still has its place in them."""
        if self.groups is None:
            return self.cards or ()
        cards = sum(self.groups, ())
        if not 0 <= len(cards) - rules.hand_size <= 1:
            detail = f"The groups hold {count(len(cards), 'card')}. A hand has {rules.hand_size}"
            raise Refusal("wrong_card_count", f"{detail}, or one more after a draw.", "groups")
        Shoe(rules).take_groups(self.groups)
        return cards

    def as_read(self, *, may_group: bool) -> "Hand":
        """Return the hand with its typed `text` moved into `groups` or `cards`."""
        if self.text is None:
            return self
        if self.groups is not None or self.cards is not None:
            raise Refusal(
                "contradictory_fields", "Send one of `text`, `groups` and `cards`.", "text"
            )
        groups, cards = self.text if may_group else self.text.ungrouped()
        return replace(self, groups=groups, cards=cards, text=None)


@contextmanager
def faults_at_text(hand: Hand) -> Iterator[None]:
    """Point a refusal of `groups` or `cards` at `text`, if the hand was sent as text."""
    try:
        yield
    except Refusal as refusal:
        if hand.text is not None:
            refusal.faults = tuple(
                fault._replace(path=("text",))
                if fault.path[:1] in (("groups",), ("cards",))
                else fault
                for fault in refusal.faults
            )
        raise


@dataclass
class PutOffSearch:
    """The search for a hand's best arrangement, which is made only if its result is read."""

    search: Callable[[Cards, Table], Arrangement]
    declared: Arrangement
    table: Table

    @cached_property
    def best(self) -> Arrangement:
        return self.search(tuple(self.declared.cards), self.table)


class Verdict(NamedTuple):
    """The referee's answer on one hand: whether it is valid, what it scores, and why."""

    valid: bool
    score: int  # As grouped, or at its best where that is how the hand is judged.
    penalty: int  # What declaring it costs.
    why_not: "tuple[Message, ...] | Callable[[Verdict], Iterable[Message]]"  # Or what says why.
    declared: Arrangement | None
    at_best: Arrangement | PutOffSearch
    table: Table

    @property
    def reasons(self) -> tuple[Message, ...]:
        """Why it is not valid. Most losing hands are only scored, so this waits to be read."""
        return tuple(self.why_not(self)) if callable(self.why_not) else self.why_not

    @property
    def best(self) -> Arrangement:
        return self.at_best.best if isinstance(self.at_best, PutOffSearch) else self.at_best

    @property
    def cards(self) -> list[Card]:
        """The hand that is kept, without its discard or lay-offs."""
        return (self.declared or self.best).cards

    @property
    def has_discard(self) -> bool:
        return self.declared is None and self.best.discard is not None

    @property
    def special_show(self) -> str | None:
        """The name of the special show by which the hand wins, or None."""
        if not self.valid:
            return None
        return (self.declared if self.declared and self.declared.valid else self.best).special_show

    @property
    def value(self) -> int:
        """The points that the hand's value cards collect from each other player."""
        return value_of(self.cards, self.table) if self.table.value_cards else 0


def check_not_both(groups: Groups | None, cards: Cards | None) -> None:
    """Refuse a hand that is sent both as `groups` and as `cards`."""
    if groups is not None and cards is not None:
        raise Refusal("contradictory_fields", "Send `groups` or `cards`, not both.", "cards")


def left_over(best: Arrangement) -> Message:
    template = N_("Even the best arrangement leaves {cards} outside the melds.")
    return Message(template, code="invalid_group", cards=in_a_row(best.deadwood))


_WHAT_COUNTS = {
    Basis.OUTSIDE_MELDS: N_("Only the cards outside melds count: {sum}."),
    Basis.OUTSIDE_PURE_SEQUENCES: N_(
        "Without enough sequences, all but the pure ones count: {sum}."
    ),
    Basis.ALL_CARDS: N_("All the cards count: {sum}."),
}


def explain_score(hand: Verdict) -> Iterator[Message]:
    """Yield how a losing hand was counted, and any grouping that would have cost less."""
    table, best = hand.table, hand.best
    scored = best if table.rules.auto_arrange else hand.declared or best
    if scored.basis is Basis.ESCAPE:
        yield Message("With so many dublees, no card in the hand counts.")
    elif scored.basis is Basis.FULL_COUNT and scored.pure_sequences:
        template = N_("Without enough sequences, the hand scores the full {score}.")
        yield Message(template, score=scored.score)
    elif scored.basis is Basis.FULL_COUNT:
        yield Message(
            "With no pure sequence, the hand scores the full {score}.", score=scored.score
        )
    elif not scored.counted:
        yield Message("No card in the hand counts.")
    else:
        unmelded = [card for group in scored.groups if any(group.points) for card in group.cards]
        counted = [card for card in (*unmelded, *scored.deadwood) if table.points[card]]
        total: str | Message = table.add_up(counted)
        if scored.score < scored.counted:
            total = Message("{sum}, capped at {score}", sum=total, score=scored.score)
        yield Message(_WHAT_COUNTS[scored.basis], sum=total)
    if best.score < scored.score:
        template = N_("Grouped as {groups}, the hand would have scored {score}.")
        yield Message(template, groups=best.spelt, score=best.score)


class NearestShow(NamedTuple):
    """A show, as its player would put it down, and the cards that turn a hand into it."""

    groups: Groups
    draw: Cards
    discard: Cards


class Distance(NamedTuple):
    """The fewest draws that give a show, one such show, and the cards that lower that number."""

    nearest: NearestShow | None  # None if no show can be reached.
    outs: Mapping[Card, int] | None  # Copies left, by card. None if they were not sought.

    @property
    def cards_away(self) -> int | None:
        """The fewest cards that must be drawn, or None if no show can be reached."""
        return None if self.nearest is None else len(self.nearest.draw)
