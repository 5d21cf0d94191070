"""The settings that cannot matter to a hand or a deal, so that they need not be tried."""

from collections.abc import Sequence

from solver.cards import ACE, JOKER, rank_of
from solver.deal import Loser, Outcome, Seat, Settlement
from solver.games.indian.settlement import IndianCharge
from solver.hand import Hand
from solver.melds import MIN_MELD
from solver.table import Table

_OF_A_LOSER = [
    "ace_points",
    "max_score",
    "no_pure_sequence",
    "loss_protection",
    "full_count_without_sequences",
    "min_loss",
]
_OF_QUITTING = [
    "first_drop",
    "middle_drop",
    "leave_penalty",
    "leave_first_turn_penalty",
    "missed_turns_penalty",
    "missed_from_start_penalty",
]


def idle_settings(hand: Hand, table: Table, loser: Loser | None) -> frozenset[str]:
    """Return settings that cannot change this hand's validity or charge, whatever their values."""
    cards = sorted(hand.cards or sum(hand.groups or (), ()))
    jokers = [card for card in cards if card in table.jokers or card == JOKER]
    no_ace = not cards or rank_of(cards[-1]) != ACE
    no_triple = all(card != third for card, third in zip(cards, cards[2:], strict=False))
    is_idle = {
        "ace": no_ace,
        "ace_points": no_ace,
        "tunnela_is_pure": no_triple,
        "joker_tunnela": no_triple,
        "wild_as_natural": not any(jokers),  # A printed joker is 0.
        "joker_only_sequence": len(jokers) < MIN_MELD,
        "loose_jokers": not jokers,
        "max_set_size": not jokers,
        "max_jokers_per_sequence": not jokers,
        "deal_show": not loser or loser.had_turn is True,
        "deal_show_cap": not loser or loser.had_turn is True,
        "unsubmitted_hand": not loser or loser.submitted is True or hand.groups is not None,
    }
    by_role = ["wrong_show"] if loser else _OF_A_LOSER
    return frozenset([*by_role, *(name for name, idle in is_idle.items() if idle)])


def idle_in_deal(seats: Sequence[Seat], deal: Settlement) -> frozenset[str]:
    """Return settings that cannot change who won this deal or anyone's points."""
    if any(result.open_charge for result in deal.results):
        return frozenset()
    hands = [
        idle_settings(
            Hand(groups=seat.groups, cards=seat.cards),
            result.hand.table,
            Loser(seat.had_turn, seat.submitted) if seat.is_in else None,
        )
        for seat, result in zip(seats, deal.results, strict=True)
        if result.hand
    ]
    idle = {"rake_rounding", *(frozenset.intersection(*hands) if hands else ())}
    if all(seat.is_in or seat.outcome is Outcome.SHOW for seat in seats):
        idle.update(_OF_QUITTING)
    else:
        idle.discard("max_score")  # It is the price of quitting where nobody may drop.
    if all(result.basis is not IndianCharge.WRONG_SHOW for result in deal.results):
        idle.update(("wrong_show", "wrong_show_ends_deal"))
    return frozenset(idle)
