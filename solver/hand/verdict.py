"""A hand as it is put to the referee, and the verdict on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.core.cards import Card, Cards, Groups
from solver.core.facts import Fact
from solver.core.refusal import Refusal
from solver.core.typed_hand import TypedHand
from solver.core.words import count
from solver.hand.reasons import Reason
from solver.hand.scoring import Arrangement, LayOff
from solver.hand.shoe import Shoe
from solver.hand.table import Cuts, Table, value_of
from solver.rules import Rules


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

    @property
    def game_fields(self) -> dict[str, object]:
        """The fields that only some games have."""
        return {
            "open_card": self.open_card,
            "may_discard": self.may_discard,
            "table_melds": self.table_melds,
            "lay_offs": self.lay_offs,
            "taken_from_waste": self.taken_from_waste,
        }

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


searches_for_best = ContextVar("searches_for_best", default=True)


@contextmanager
def without_search() -> Iterator[None]:
    """Let a hand that is judged as it was grouped stand as its own `best`, which saves a search."""
    token = searches_for_best.set(False)
    try:
        yield
    finally:
        searches_for_best.reset(token)


class Verdict(NamedTuple):
    """The referee's answer on one hand: whether it is valid, what it scores, and why."""

    valid: bool
    score: int  # As grouped, or at its best where that is how the hand is judged.
    penalty: int  # What declaring it costs.
    reasons: tuple[Reason, ...]
    declared: Arrangement | None
    best: Arrangement
    table: Table

    @property
    def knows_best(self) -> bool:
        """Whether `best` is truly the best. It may not be in a verdict made `without_search`."""
        return self.valid or self.best is not self.declared

    @property
    def special_show(self) -> str | None:
        """The name of the special show by which the hand wins, or None."""
        won = self.declared if self.declared and self.declared.valid else self.best
        return won.special_show if self.valid else None

    @property
    def value(self) -> int:
        """The points that the hand's value cards collect from each other player."""
        return value_of(self.best.cards, self.table) if self.table.value_cards else 0


def check_not_both(groups: Groups | None, cards: Cards | None) -> None:
    """Refuse a hand that is sent both as `groups` and as `cards`."""
    if groups is not None and cards is not None:
        raise Refusal("contradictory_fields", "Send `groups` or `cards`, not both.", "cards")


def on_best(
    best: Arrangement, declared: Arrangement | None, table: Table, fault: Fact | None
) -> Verdict:
    """Return the verdict that rests on the best arrangement, and on its `fault` if it has one."""
    if fault is None:
        return Verdict(True, 0, 0, (), declared, best, table)
    penalty = table.rules.wrong_show
    return Verdict(False, best.score, penalty, (Reason.of(fault),), declared, best, table)
