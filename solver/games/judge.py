"""The library's one way to judge a hand, whatever the game."""

from collections.abc import Sequence

from solver.core.cards import Card, Groups
from solver.games import game_of
from solver.hand.table import Table
from solver.hand.verdict import Hand, Verdict


def judge(
    table: Table,
    *,
    cards: Sequence[Card] | None = None,
    groups: Sequence[Sequence[Card]] | None = None,
    table_melds: Sequence[Sequence[Card]] | None = None,
    taken_from_waste: Card | None = None,
    may_discard: bool | None = None,
    open_card: Card | None = None,
) -> Verdict:
    """Judge a hand of the table's game: `groups` as they stand, or `cards` at their best.

    The other arguments are for basic rummy and gin, and mean what they do in a request. A game
    that has no use for one refuses it.

    >>> from solver import VARIANTS, parse_cards, set_table
    >>> hand = parse_cards("AS 2S 3S 7C 8C 9C KC KD KH 5D")
    >>> verdict = judge(set_table(VARIANTS["gin"], None), cards=hand)
    >>> verdict.valid, verdict.score
    (True, 5)
    """
    hand = Hand(
        cards=None if cards is None else tuple(cards),
        groups=_as_groups(groups),
        table_melds=_as_groups(table_melds),
        taken_from_waste=taken_from_waste,
        may_discard=may_discard,
        open_card=open_card,
    )
    if open_card is not None:
        table = table._replace(upcard=open_card)
    return game_of(table.rules).judge_at(table, hand)


def _as_groups(groups: Sequence[Sequence[Card]] | None) -> Groups | None:
    return None if groups is None else tuple(map(tuple, groups))
