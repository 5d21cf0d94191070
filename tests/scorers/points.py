"""Points rummy, judged as the player grouped the hand."""

from enum import Enum
from itertools import pairwise

from .cards import JOKER, ace_high, face_value, flatten, gaps, parse, read_groups

Bug = Enum(
    "Bug",
    """
    cut_joker_makes_nothing_wild cut_ten_read_as_ace cut_joker_makes_jacks_wild
    cut_card_itself_not_wild
    pure_ranks_sorted_as_text pure_must_be_in_order pure_ace_only_low pure_wraps_round
    pure_checks_only_its_ends wild_card_never_pure printed_joker_pure_below_ace
    wild_in_place_pure_in_any_suit pure_suit_checked_by_colour
    joker_run_ace_only_low joker_run_wraps_round ace_high_only_beside_king
    ace_low_if_any_low_card run_allows_repeated_rank repeats_checked_before_sorting
    one_joker_fills_any_gap jokers_reused_for_each_gap spare_jokers_only_go_on_top
    run_needs_two_naturals run_takes_two_jokers_at_most last_suit_of_run_unchecked
    set_allows_repeated_suit set_compares_neighbouring_suits set_has_no_size_limit
    set_size_ignores_printed_jokers set_of_four_needs_three_suits set_compares_points
    set_takes_one_joker_at_most wild_card_suit_clashes_in_set
    pair_is_a_meld two_jokers_are_a_meld jokers_alone_are_no_meld set_tried_before_run
    wild_trio_is_a_set ace_stays_high_for_later_groups spare_jokers_carry_to_next_group
    twin_groups_merged fifth_group_dropped
    ace_counts_one court_cards_count_rank wild_cards_count_face printed_joker_counts_ten
    cut_joker_aces_still_count twin_deadwood_counted_once
    second_sequence_must_be_impure any_meld_is_second_sequence pure_not_required
    long_run_counts_as_two second_sequence_must_follow_pure
    sets_exempt_without_second_sequence pure_not_exempt_alone no_pure_pays_card_total
    cap_missed_with_one_sequence zero_score_is_valid
    lone_card_ignored_in_show no_least_loss valid_loser_pays_nothing
    least_loss_only_for_valid_hand wrong_show_pays_hand_score
    """,
)


def joker_test(cut, bug=None):
    rank = cut.rank or 1
    if cut == JOKER:
        rank = {Bug.cut_joker_makes_nothing_wild: 0, Bug.cut_joker_makes_jacks_wild: 11}.get(bug, 1)
    if bug is Bug.cut_ten_read_as_ace and rank == 10:
        rank = 1
    if bug is Bug.cut_card_itself_not_wild:
        return lambda card: card == JOKER or (card.rank == rank and card != cut)
    return lambda card: card.rank in (0, rank)


def readings(ranks, wraps=False):
    """The ranks with the ace low, and then with it high."""
    if wraps:
        return [[(rank + turn) % 13 for rank in ranks] for turn in range(13)]
    return [ranks, ace_high(ranks)]


def consecutive(ranks, bug):
    if bug is Bug.pure_checks_only_its_ends:
        return gaps(ranks) == 0
    if bug is Bug.pure_ranks_sorted_as_text:
        ranks = sorted(ranks, key=str)
    elif bug is not Bug.pure_must_be_in_order:
        ranks = sorted(ranks)
    return all(high == low + 1 for low, high in pairwise(ranks))


def is_pure(group, is_joker, bug=None):
    suits = {card.suit for card in group if card != JOKER}
    if JOKER in group and bug is not Bug.printed_joker_pure_below_ace:
        return False
    if bug is Bug.wild_card_never_pure and any(map(is_joker, group)):
        return False
    if bug is Bug.wild_in_place_pure_in_any_suit:
        suits = {card.suit for card in group if not is_joker(card)}
    if bug is Bug.pure_suit_checked_by_colour:
        suits = {suit in "HD" for suit in suits}
    tries = readings([card.rank for card in group], bug is Bug.pure_wraps_round)
    if bug is Bug.pure_ace_only_low:
        tries = tries[:1]
    return len(suits) == 1 and any(consecutive(ranks, bug) for ranks in tries)


def jokers_fill(ranks, jokers, bug):
    holes = [high - low - 1 for low, high in pairwise(sorted(ranks)) if high > low + 1]
    if bug is Bug.one_joker_fills_any_gap:
        return len(holes) <= jokers
    if bug is Bug.jokers_reused_for_each_gap:
        return max(holes, default=0) <= jokers
    if bug is Bug.spare_jokers_only_go_on_top and max(ranks) + jokers - sum(holes) > 14:
        return False
    return sum(holes) <= jokers


def is_run(naturals, jokers, bug=None):
    ranks = [card.rank for card in naturals]
    suited = naturals[:-1] if bug is Bug.last_suit_of_run_unchecked else naturals
    repeats = len(set(ranks)) < len(ranks) and bug is not Bug.run_allows_repeated_rank
    if bug is Bug.repeats_checked_before_sorting:
        repeats = any(one == other for one, other in pairwise(ranks))
    if (
        repeats
        or len({card.suit for card in suited}) > 1
        or len(ranks) + jokers > 13
        or (bug is Bug.run_needs_two_naturals and len(ranks) == 1)
        or (bug is Bug.run_takes_two_jokers_at_most and ranks and jokers > 2)
    ):
        return False
    tries = readings(ranks, bug is Bug.joker_run_wraps_round and jokers > 0)
    if (
        bug is Bug.joker_run_ace_only_low
        or (bug is Bug.ace_high_only_beside_king and 13 not in ranks)
        or (bug is Bug.ace_low_if_any_low_card and any(1 < rank < 10 for rank in ranks))
    ):
        tries = tries[:1]
    return not ranks or any(jokers_fill(reading, jokers, bug) for reading in tries)


def is_set(group, naturals, bug=None):
    suited = group if bug is Bug.wild_card_suit_clashes_in_set else naturals
    suits = [card.suit for card in suited if card != JOKER]
    clash = len(set(suits)) < len(suits) and bug is not Bug.set_allows_repeated_suit
    if bug is Bug.set_compares_neighbouring_suits:
        clash = any(one == other for one, other in pairwise(suits))
    if bug is Bug.set_of_four_needs_three_suits:
        clash = len(set(suits)) < min(len(suits), 3)
    size = len(group) - (group.count(JOKER) if bug is Bug.set_size_ignores_printed_jokers else 0)
    if bug is Bug.set_takes_one_joker_at_most and len(group) - len(naturals) > 1:
        return False
    ranks = {face_value(card) if bug is Bug.set_compares_points else card.rank for card in naturals}
    return len(ranks) == 1 and not clash and (size <= 4 or bug is Bug.set_has_no_size_limit)


def classify(group, is_joker, bug=None, carried=0):
    """Return "pure", "run", "set" or None."""
    naturals = [card for card in group if not is_joker(card)]
    pair_allowed = bug is Bug.pair_is_a_meld or (bug is Bug.two_jokers_are_a_meld and not naturals)
    if len(group) < (2 if pair_allowed else 3):
        return None
    if is_pure(group, is_joker, bug):
        return "pure"
    if bug is Bug.jokers_alone_are_no_meld and not naturals:
        return None
    if bug is Bug.wild_trio_is_a_set and not naturals and is_set(group, group):
        return "set"
    as_set = "set" if is_set(group, naturals, bug) else None
    if as_set and bug is Bug.set_tried_before_run:
        return as_set
    return "run" if is_run(naturals, len(group) - len(naturals) + carried, bug) else as_set


def classify_all(groups, is_joker, bug):
    kinds, carried, ace_is_high = [], 0, False
    for group in groups:
        kind = classify(group, is_joker, bug, carried)
        ranks = [card.rank for card in group if not is_joker(card)]
        if bug is Bug.spare_jokers_carry_to_next_group:
            carried = 0 if kind else len(group) - len(ranks)
        if bug is Bug.ace_stays_high_for_later_groups and kind in ("pure", "run") and 1 in ranks:
            if gaps(ranks) > len(group) - len(ranks):
                ace_is_high = True
            elif ace_is_high and gaps(ace_high(ranks)) > len(group) - len(ranks):
                kind = None
        kinds.append(kind)
    return kinds


def enough_sequences(groups, kinds, bug):
    pure, runs = kinds.count("pure"), kinds.count("run")
    if bug is Bug.second_sequence_must_be_impure:
        pure = min(pure, 1)
    if bug is Bug.any_meld_is_second_sequence:
        runs += kinds.count("set")
    if bug is Bug.long_run_counts_as_two:
        runs += sum(len(group) >= 6 for group, kind in zip(groups, kinds, strict=True) if kind)
    if bug is Bug.second_sequence_must_follow_pure and pure:
        runs = kinds[kinds.index("pure") :].count("run")
    return pure + runs >= 2 and (pure > 0 or bug is Bug.pure_not_required)


def card_points(card, is_joker, cut, bug):
    if card == JOKER:
        return 10 if bug is Bug.printed_joker_counts_ten else 0
    if is_joker(card):
        missed = bug is Bug.cut_joker_aces_still_count and cut == JOKER
        return face_value(card) if missed or bug is Bug.wild_cards_count_face else 0
    if bug is Bug.ace_counts_one and card.rank == 1:
        return 1
    return card.rank if bug is Bug.court_cards_count_rank and card.rank > 10 else face_value(card)


def counted_cards(groups, kinds, enough, bug):
    exempt = ("pure",)
    if enough or (bug is Bug.sets_exempt_without_second_sequence and "pure" in kinds):
        exempt = ("pure", "run", "set")
    elif bug is Bug.pure_not_exempt_alone:
        exempt = ()
    cards = flatten(group for group, kind in zip(groups, kinds, strict=True) if kind not in exempt)
    return set(cards) if bug is Bug.twin_deadwood_counted_once else cards


def payment(row, valid, total, bug):
    if row["role"] == "declarer":
        penalty = total if bug is Bug.wrong_show_pays_hand_score else 80
        return 0 if valid else penalty
    if bug is Bug.no_least_loss or bug is (
        Bug.valid_loser_pays_nothing if valid else Bug.least_loss_only_for_valid_hand
    ):
        return total
    return max(total, 2)


def score(row, bug=None):
    groups, cut = read_groups(row), parse(row["wild_joker"])
    if bug is Bug.twin_groups_merged:
        groups = list(dict.fromkeys(map(tuple, groups)))
    if bug is Bug.fifth_group_dropped:
        groups = groups[:4]
    is_joker = joker_test(cut, bug)
    kinds = classify_all(groups, is_joker, bug)
    enough = enough_sequences(groups, kinds, bug)
    cards = counted_cards(groups, kinds, enough, bug)
    total = sum(card_points(card, is_joker, cut, bug) for card in cards)
    if not enough and "pure" not in kinds:
        total = min(total, 80) if bug is Bug.no_pure_pays_card_total else 80
    if bug is not Bug.cap_missed_with_one_sequence:
        total = min(total, 80)
    valid = enough and all(kinds)
    if bug is Bug.zero_score_is_valid:
        valid = total == 0
    if bug is Bug.lone_card_ignored_in_show:  # It is taken for the card laid aside.
        valid = enough and len(cards) <= 1
    return valid, payment(row, valid, total, bug)
