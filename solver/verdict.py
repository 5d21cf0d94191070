"""The verdict on one hand: is it a show, why not, and what is the best that it could be."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.cards import NAMES, Card, Cards, spelt
from solver.melds import Reason, read_group
from solver.refusal import Refusal
from solver.rules import Rules
from solver.scoring import Arrangement, Basis, score
from solver.search.basic import best_play
from solver.search.indian import best_grouping
from solver.shoe import Shoe
from solver.table import Table
from solver.words import count


class Verdict(NamedTuple):
    valid: bool
    score: int  # As grouped, or at its best where that is how the hand is judged.
    penalty: int  # What declaring it costs.
    reasons: tuple[Reason, ...]
    declared: Arrangement | None
    best: Arrangement
    table: Table


def judge_groups(groups: Sequence[Cards], table: Table) -> Verdict:
    """Judge a hand as the player grouped it."""
    rules = table.rules
    if rules.melds_on_table:
        raise Refusal("not_in_this_game", "Basic rummy has no show: send `cards`.", "groups")
    cards = [card for group in groups for card in group]
    if len(cards) != rules.hand_size:
        detail = f"The groups hold {count(len(cards), 'card')}, and a hand has {rules.hand_size}."
        if len(cards) == rules.hand_size + 1:
            detail += " Leave out the card laid aside, or send `cards` to ask for the best discard."
        raise Refusal("wrong_card_count", detail, "groups")
    shoe = Shoe(rules)
    for index, group in enumerate(groups):
        shoe.take(group, "groups", index)

    declared = score(table, groups)
    if declared.valid:
        return Verdict(True, 0, 0, (), declared, _own_best(declared, table), table)
    best = score(table, *best_grouping(cards, table))
    if rules.auto_arrange:
        return _on_best(best, declared, table)
    reasons = tuple(_faults_as_grouped(declared, rules))
    return Verdict(False, declared.score, rules.wrong_show, reasons, declared, best, table)


def judge_cards(cards: Sequence[Card], table: Table, *, may_discard: bool = True) -> Verdict:
    """Judge ungrouped cards on their best arrangement. One extra card asks for the best discard."""
    rules = table.rules
    if rules.melds_on_table:
        raise Refusal("not_in_this_game", "Basic rummy is judged by judge_basic.", "cards")
    if not 0 <= len(cards) - rules.hand_size <= may_discard:
        extra = f", or {rules.hand_size + 1} to ask for the best discard" if may_discard else ""
        detail = f"This is {count(len(cards), 'card')}. A hand has {rules.hand_size}{extra}."
        raise Refusal("wrong_card_count", detail, "cards")
    Shoe(rules).take(cards, "cards")
    return _on_best(score(table, *best_grouping(cards, table)), None, table)


def judge_basic(
    cards: Sequence[Card],
    table: Table,
    *,
    may_discard: bool,
    table_melds: Sequence[Cards] = (),
    taken_from_waste: Card | None = None,
) -> Verdict:
    """Judge a hand of basic rummy: valid if the player can go out with it now."""
    rules = table.rules
    if not rules.melds_on_table:
        raise Refusal("not_in_this_game", "These rules have no melds on the table.", "cards")
    _check_basic_hand(cards, rules)
    _check_table_melds(cards, table, table_melds)
    if taken_from_waste is not None:
        if not may_discard:
            detail = "A player who took a card from the waste has drawn, so may_discard is true."
            raise Refusal("contradictory_fields", detail, "taken_from_waste")
        if not any(taken_from_waste in place for place in (cards, *table_melds)):
            detail = f"{NAMES[taken_from_waste]} is neither in the hand nor on the table."
            raise Refusal("card_not_held", detail, "taken_from_waste")
    discards = [card for card in cards if card != taken_from_waste] if may_discard else []
    return _on_best(score(table, *best_play(cards, table, table_melds, discards)), None, table)


def judge_left_holding(cards: Cards, table: Table) -> Verdict:
    """A loser's hand in basic rummy, where every card counts, matched or not."""
    _check_basic_hand(cards, table.rules)
    held = score(table, (), tuple(sorted(cards)))._replace(basis=Basis.ALL_CARDS)
    reason = Reason("invalid_group", f"The player is left holding {spelt(held.deadwood)}.")
    return Verdict(False, held.score, table.rules.wrong_show, (reason,), None, held, table)


def _check_basic_hand(cards: Sequence[Card], rules: Rules) -> None:
    if not 1 <= len(cards) <= rules.hand_size + 1:
        detail = f"This is {count(len(cards), 'card')}, and a hand has 1 to {rules.hand_size + 1}."
        raise Refusal("wrong_card_count", detail, "cards")


def _check_table_melds(cards: Sequence[Card], table: Table, melds: Sequence[Cards]) -> None:
    if len(melds) > table.rules.max_table_melds:
        detail = f"The table takes at most {count(table.rules.max_table_melds, 'meld')}."
        raise Refusal("too_long", detail, "table_melds")
    shoe = Shoe(table.rules)
    shoe.take(cards, "cards")
    for index, meld in enumerate(melds):
        shoe.take(meld, "table_melds", index)
        if reason := read_group(meld, table).reason:
            raise Refusal("invalid_meld", f"This is no meld. {reason.detail}", "table_melds", index)


def _own_best(show: Arrangement, table: Table) -> Arrangement:
    """A valid show is its own best, with any loose jokers as deadwood."""
    loose = [group.cards for group in show.groups if group.reason]
    if not loose:
        return show
    melds = [group.cards for group in show.groups if not group.reason]
    return score(table, melds, sum(loose, ()))


def _on_best(best: Arrangement, declared: Arrangement | None, table: Table) -> Verdict:
    if best.valid:
        return Verdict(True, 0, 0, (), declared, best, table)
    reason = _fault_at_best(best, table.rules)
    return Verdict(False, best.score, table.rules.wrong_show, (reason,), declared, best, table)


def _faults_as_grouped(hand: Arrangement, rules: Rules) -> Iterator[Reason]:
    if rules.min_pure_sequences and not hand.pure_sequences:
        yield Reason("no_pure_sequence", "No group is a pure sequence, and a show needs one.")
    if hand.sequences < rules.min_sequences or 0 < hand.pure_sequences < rules.min_pure_sequences:
        yield _too_few("These groups have", hand, rules)
    for number, group in enumerate(hand.groups, 1):
        excused = rules.loose_jokers and not any(group.points)
        if group.reason and group.cards and not excused:
            detail = f"Group {number} ({spelt(group.cards)}) is no meld. {group.reason.detail}"
            yield Reason("invalid_group", detail)


def _fault_at_best(best: Arrangement, rules: Rules) -> Reason:
    """The first thing in the way. What follows from it says nothing true about the cards."""
    if best.basis is Basis.OUTSIDE_MELDS:
        detail = f"Even the best arrangement leaves {spelt(best.deadwood)} outside the melds."
        return Reason("invalid_group", detail)
    if rules.min_pure_sequences and not best.pure_sequences:
        return Reason("no_pure_sequence", "Even the best arrangement has no pure sequence.")
    return _too_few("The best arrangement has", best, rules)


def _too_few(subject: str, hand: Arrangement, rules: Rules) -> Reason:
    return Reason(
        "too_few_sequences",
        f"{subject} {count(hand.sequences, 'sequence')} ({hand.pure_sequences} pure), "
        f"and a show needs {rules.min_sequences} ({rules.min_pure_sequences} pure).",
    )
