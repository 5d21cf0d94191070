"""The settings that cannot matter to a hand, so that an audit or a fit need not try them."""

from solver.core.cards import ACE, JOKER, rank_of
from solver.deal.seats import Loser
from solver.hand.melds import MIN_MELD
from solver.hand.table import Table
from solver.hand.verdict import Hand

_OF_A_LOSER = [
    "ace_points",
    "max_score",
    "no_pure_sequence",
    "loss_protection",
    "full_count_without_sequences",
    "min_loss",
]


def idle_settings(hand: Hand, table: Table, loser: Loser | None) -> frozenset[str]:
    """Return settings that cannot change this hand's validity or charge, whatever their values."""
    cards = sorted(hand.cards or sum(hand.groups or (), ()))
    jokers = [card for card in cards if card in table.jokers or card == JOKER]
    no_ace = not cards or rank_of(cards[-1]) != ACE
    no_triple = all(card != third for card, third in zip(cards, cards[2:], strict=False))
    is_idle = {
        "auto_arrange": hand.groups is None,
        "ace": no_ace,
        "ace_points": no_ace,
        "tunnela_is_pure": no_triple,
        "joker_tunnela": no_triple,
        "wild_as_natural": not any(jokers),  # A printed joker is 0.
        "joker_only_sequence": len(jokers) < MIN_MELD,
        "loose_jokers": not jokers,
        "max_set_size": not jokers,
        "max_jokers_per_sequence": not jokers,
        "deal_show": not loser or loser.had_turn,
        "deal_show_cap": not loser or loser.had_turn,
        "unsubmitted_hand": not loser or loser.submitted,
    }
    by_role = ["wrong_show"] if loser else _OF_A_LOSER
    return frozenset([*by_role, *(name for name, idle in is_idle.items() if idle)])
