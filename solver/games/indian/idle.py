"""The settings that cannot matter to a hand, a seat or a record, so that they need not be tried."""

from solver.cards import ACE, JOKER, rank_of
from solver.deal import DROPS, Loser, Outcome, Seat
from solver.hand import Hand
from solver.melds import MIN_MELD
from solver.play.record import Drop, Leave, Miss, Record
from solver.rules.hand_settings import Melds, Prices, Shows, SpecialShows
from solver.rules.rules import SETTINGS
from solver.rules.setting import Subject
from solver.table import Table

_OF_A_LOSER = [
    "ace_points",
    "max_score",
    "no_pure_sequence",
    "loss_protection",
    "full_count_without_sequences",
    "min_loss",
]
_OF_DROPPING = frozenset(["first_drop", "middle_drop"])
_OF_QUITTING = _OF_DROPPING | {
    "leave_penalty",
    "leave_first_turn_penalty",
    "missed_turns_penalty",
    "missed_from_start_penalty",
}
# auto_arrange is not among them, as it also decides which shows are in doubt.
SEAT_SETTINGS = _OF_QUITTING | {
    "ace_points",
    *(
        name
        for name, setting in SETTINGS.items()
        if setting.topic in (Melds.TITLE, Shows.TITLE, Prices.TITLE, SpecialShows.TITLE)
        and Subject.HAND in setting.subjects
        and name != "auto_arrange"
    ),
}
_IDLE_IF_GONE = SEAT_SETTINGS - _OF_QUITTING - {"max_score"}  # The price where nobody may drop.
_IDLE_IF_DROPPED = SEAT_SETTINGS - _OF_DROPPING - {"max_score"}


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
        "joker_only_set": len(jokers) < MIN_MELD,
        "loose_jokers": not jokers,
        "max_set_size": not jokers,
        "max_jokers_per_sequence": not jokers,
        "deal_show": not loser or loser.had_turn is True,
        "deal_show_cap": not loser or loser.had_turn is True,
        "unsubmitted_hand": not loser or loser.submitted is True or hand.groups is not None,
    }
    by_role = ["wrong_show"] if loser else _OF_A_LOSER
    return frozenset([*by_role, *(name for name, idle in is_idle.items() if idle)])


def idle_at_seat(seat: Seat, table: Table) -> frozenset[str]:
    """Return settings that cannot change this seat's charge, whatever the others are."""
    if not seat.is_in and seat.outcome is not Outcome.SHOW:
        return _IDLE_IF_DROPPED if seat.outcome in DROPS else _IDLE_IF_GONE
    if seat.groups is None and seat.cards is None:
        return _OF_QUITTING
    loser = Loser(seat.had_turn, seat.submitted) if seat.is_in else None
    return _OF_QUITTING | idle_settings(Hand(groups=seat.groups, cards=seat.cards), table, loser)


def idle_in_record(record: Record) -> frozenset[str]:
    """Return the prices for ways of quitting that no move of the record could lead to."""
    kinds = set(map(type, record.moves))
    idle = [] if Leave in kinds else ["leave_penalty", "leave_first_turn_penalty"]
    if Miss not in kinds:
        idle += ["missed_turns_penalty", "missed_from_start_penalty", "missed_turn_limit"]
    return frozenset(idle) if kinds & {Drop, Leave, Miss} else _OF_DROPPING.union(idle)
