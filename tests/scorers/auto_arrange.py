"""Points rummy at the best arrangement: try each pure sequence, then meld the other cards."""

from enum import Enum
from itertools import combinations
from math import inf

from .cards import Card, ace_high, charge, face_value, flatten, gaps, parse, read_groups
from .points import joker_test

Bug = Enum(
    "Bug",
    """
    first_pure_run_kept longest_pure_run_kept pure_run_never_split pure_run_cut_only_at_top
    wild_cards_set_aside_first both_copies_leave_with_pure_run high_ace_only_in_pure_run
    one_joker_to_a_meld lone_card_never_takes_two_jokers
    jokers_only_fill_inner_gaps four_of_a_kind_never_split richest_meld_taken_greedily
    memo_forgets_joker_count memo_forgets_second_sequence spare_joker_spoils_show
    gives_up_without_second_sequence
    """,
)


def pure_runs(hand, bug):
    found = []
    for suit in "SHDC":
        held = {card.rank for card in hand if card.suit == suit}
        held |= set(ace_high(held))
        for low, high in combinations(range(1, 15), 2):
            if not (2 <= high - low < 13 and held.issuperset(range(low, high + 1))):
                continue
            more_below, more_above = low - 1 in held, high + 1 in held
            if bug is Bug.pure_run_never_split and (more_below or more_above):
                continue
            if bug is not Bug.pure_run_cut_only_at_top or not more_below:
                found.append([Card((rank - 1) % 13 + 1, suit) for rank in range(low, high + 1)])
    if bug is Bug.longest_pure_run_kept:
        return sorted(found, key=len)[-1:]
    if bug is Bug.first_pure_run_kept:
        return [run for run in found if run[0] == found[0][0]][-1:]
    return found


def subsets(first, others):
    for size in range(len(others) + 1):
        for chosen in combinations(others, size):
            yield (first, *chosen)


def melds_with(first, cards, bug):
    """Yield (natural cards, jokers needed, whether it is a sequence) for melds with `first`."""
    others = sorted(set(cards) - {first})
    for run in subsets(first, [card for card in others if card.suit == first.suit]):
        ranks = [card.rank for card in run]
        holes = gaps(ranks)
        if bug is not Bug.high_ace_only_in_pure_run:
            holes = min(holes, gaps(ace_high(ranks)))
        if bug is Bug.jokers_only_fill_inner_gaps and len(run) + holes < 3:
            continue
        if bug is not Bug.lone_card_never_takes_two_jokers or len(run) > 1:
            yield run, max(holes, 3 - len(run)), True
    mates = [card for card in others if card.rank == first.rank]
    for meld in subsets(first, mates):
        split = bug is Bug.four_of_a_kind_never_split and len(mates) == 3 and len(meld) < 4
        if len(meld) > 1 and not split:
            yield meld, max(0, 3 - len(meld)), False


def without(cards, taken):
    rest = list(cards)
    for card in taken:
        rest.remove(card)
    return tuple(rest)


def least_deadwood(cards, jokers, needs_run, bug, memo):
    """Return (points, jokers left over), with infinite points if a needed sequence is missing."""
    if not cards:
        if needs_run and jokers < 3:
            return inf, 0
        return 0, 0 if needs_run else jokers
    key = (
        cards,
        None if bug is Bug.memo_forgets_joker_count else jokers,
        None if bug is Bug.memo_forgets_second_sequence else needs_run,
    )
    if key not in memo:
        limit = min(jokers, 1) if bug is Bug.one_joker_to_a_meld else jokers
        melds = [meld for meld in melds_with(cards[0], cards, bug) if meld[1] <= limit]
        if bug is Bug.richest_meld_taken_greedily:
            melds = sorted(melds, key=lambda meld: sum(map(face_value, meld[0])))[-1:]
        points, spare = least_deadwood(cards[1:], jokers, needs_run, bug, memo)
        options = [(points + face_value(cards[0]), spare)]
        for meld, used, is_run in melds:
            rest = without(cards, meld)
            options.append(least_deadwood(rest, jokers - used, needs_run and not is_run, bug, memo))
        memo[key] = min(options)
    return memo[key]


def score(row, bug=None):
    hand = sorted(flatten(read_groups(row)))
    is_joker = joker_test(parse(row["wild_joker"]))
    naturals = [card for card in hand if not is_joker(card)]
    best, valid, memo = 80, False, {}
    for run in pure_runs(naturals if bug is Bug.wild_cards_set_aside_first else hand, bug):
        rest = without(hand, run)
        if bug is Bug.both_copies_leave_with_pure_run:
            rest = [card for card in hand if card not in run]
        cards = tuple(card for card in rest if not is_joker(card))
        points, spare = least_deadwood(cards, len(rest) - len(cards), True, bug, memo)
        # Spare jokers always fit on the second sequence.
        valid |= points == 0 and not (spare and bug is Bug.spare_joker_spoils_show)
        best = min(best, points)
        if bug is not Bug.gives_up_without_second_sequence:
            best = min(best, sum(map(face_value, cards)))
    return charge(row, valid, best, 80)
