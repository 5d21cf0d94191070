"""Gin: list the melds in ten cards, and choose those that leave the least deadwood."""

from enum import Enum
from itertools import combinations, pairwise

from .cards import Card, ace_high, flatten, read_groups

Bug = Enum(
    "Bug",
    """
    knock_needs_under_ten ace_counts_ten court_cards_count_rank ace_also_high
    run_crosses_into_next_suit ranks_sorted_as_text runs_stop_at_four_cards runs_never_shortened
    runs_shortened_only_at_top four_of_a_kind_never_split one_trio_tried_from_four
    sets_stop_at_three runs_taken_first sets_taken_first richest_meld_taken_first
    most_cards_melded overlap_checked_with_last_meld_only two_melds_at_most
    search_stops_at_first_knock
    """,
)


def card_points(card, bug):
    if bug is Bug.ace_counts_ten and card.rank == 1:
        return 10
    return card.rank if bug is Bug.court_cards_count_rank else min(card.rank, 10)


def stretches(hand, bug):
    """Split the hand into its longest stretches of consecutive cards."""
    if bug is Bug.ace_also_high:
        hand = {*hand, *(Card(*ace_high([card.rank]), card.suit) for card in hand)}
    order = str if bug is Bug.ranks_sorted_as_text else int
    cards = sorted(hand, key=lambda card: (card.suit, order(card.rank)))
    width = 13 if bug is Bug.run_crosses_into_next_suit else 20
    found = [[cards[0]]]
    for low, high in pairwise(cards):
        step = ("CDHS".index(high.suit) - "CDHS".index(low.suit)) * width + high.rank - low.rank
        if step != 1:
            found.append([])
        found[-1].append(high)
    return [[Card((card.rank - 1) % 13 + 1, card.suit) for card in run] for run in found]


def find_runs(hand, bug):
    longest = 4 if bug is Bug.runs_stop_at_four_cards else 10
    for run in stretches(hand, bug):
        for start, stop in combinations(range(len(run) + 1), 2):
            skipped = (bug is Bug.runs_never_shortened and stop - start < len(run)) or (
                bug is Bug.runs_shortened_only_at_top and start > 0
            )
            if 3 <= stop - start <= longest and not skipped:
                yield frozenset(run[start:stop])


def find_sets(hand, bug):
    for rank in range(1, 14):
        cards = [card for card in hand if card.rank == rank]
        if len(cards) == 4 and bug is not Bug.sets_stop_at_three:
            yield frozenset(cards)
        if len(cards) == 3 or bug is not Bug.four_of_a_kind_never_split:
            trios = list(map(frozenset, combinations(cards, 3)))
            yield from trios[:1] if bug is Bug.one_trio_tried_from_four else trios


def choices(melds, bug, chosen=()):
    """Yield the cards melded by each choice of melds that share no card."""
    yield frozenset().union(*chosen)
    if len(chosen) < (2 if bug is Bug.two_melds_at_most else 3):
        checked = chosen[-1:] if bug is Bug.overlap_checked_with_last_meld_only else chosen
        for at, meld in enumerate(melds):
            if all(meld.isdisjoint(other) for other in checked):
                yield from choices(melds[at + 1 :], bug, (*chosen, meld))


def score(row, bug=None):
    hand = flatten(read_groups(row))

    def deadwood(melded):
        return sum(card_points(card, bug) for card in hand if card not in melded)

    runs = sorted(find_runs(hand, bug), key=len, reverse=True)
    sets = list(find_sets(hand, bug))
    greedy = {
        Bug.runs_taken_first: runs + sets,
        Bug.sets_taken_first: sets + runs,
        Bug.richest_meld_taken_first: sorted(runs + sets, key=deadwood),
    }
    options = list(choices(runs + sets, bug))
    if bug in greedy:
        options = [set()]
        for meld in greedy[bug]:
            if meld.isdisjoint(options[0]):
                options[0] |= meld
    if bug is Bug.most_cards_melded:
        options = [max(options, key=len)]
    totals = [deadwood(melded) for melded in options]
    least = min(totals)
    if bug is Bug.search_stops_at_first_knock:
        least = next((total for total in totals if total <= 10), least)
    return least < 10 if bug is Bug.knock_needs_under_ten else least <= 10, least
