"""One hand of basic rummy: can the player go out, and how little can be left."""

from collections.abc import Sequence

from solver.core.cards import NAMES, Card, Cards
from solver.core.refusal import Refusal
from solver.core.words import count
from solver.games.basic.facts import LeftHolding
from solver.hand.melds import check_table_melds
from solver.hand.reasons import LeftOver, Reason
from solver.hand.scoring import Basis, score
from solver.hand.table import Table
from solver.hand.verdict import Verdict, on_best
from solver.rules import Rules
from solver.search.basic import best_play

NO_SHOW = "Basic rummy has no show, so it takes the cards without groups."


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
        detail = "This is not basic rummy. `judge` takes a hand of any game."
        raise Refusal("not_in_this_game", detail, "cards")
    _check_size(cards, rules)
    if len(table_melds) > rules.max_table_melds:
        detail = f"The table takes at most {count(rules.max_table_melds, 'meld')}."
        raise Refusal("too_long", detail, "table_melds")
    check_table_melds(cards, table, table_melds)
    if taken_from_waste is not None:
        if not may_discard:
            detail = "A player who took a card from the waste has drawn, so may_discard is true."
            raise Refusal("contradictory_fields", detail, "taken_from_waste")
        if not any(taken_from_waste in place for place in (cards, *table_melds)):
            detail = f"{NAMES[taken_from_waste]} is neither in the hand nor on the table."
            raise Refusal("card_not_held", detail, "taken_from_waste")
    discards = [card for card in cards if card != taken_from_waste] if may_discard else []
    best = score(table, *best_play(cards, table, table_melds, discards))
    return on_best(best, None, table, None if best.valid else LeftOver(best.deadwood))


def judge_left_holding(cards: Cards, table: Table) -> Verdict:
    """Return the verdict on a loser's hand, in which every card counts, melded or not."""
    _check_size(cards, table.rules)
    held = score(table, (), tuple(sorted(cards)))._replace(basis=Basis.ALL_CARDS)
    reason = Reason.of(LeftHolding(held.deadwood))
    return Verdict(False, held.score, table.rules.wrong_show, (reason,), None, held, table)


def _check_size(cards: Sequence[Card], rules: Rules) -> None:
    if not 1 <= len(cards) <= rules.hand_size + 1:
        detail = f"This is {count(len(cards), 'card')}, and a hand has 1 to {rules.hand_size + 1}."
        raise Refusal("wrong_card_count", detail, "cards")
