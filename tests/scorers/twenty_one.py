"""21-card rummy, judged as the player grouped the hand."""

from collections import Counter
from enum import Enum

from .cards import JOKER, Card, charge, face_value, flatten, parse, read_groups
from .points import classify

Bug = Enum(
    "Bug",
    """
    no_lower_neighbour neighbours_in_every_suit neighbours_in_same_colour nothing_below_ace
    nothing_above_king cut_joker_has_no_neighbours neighbours_count_face neighbour_never_pure
    tunnela_is_only_a_set printed_jokers_no_tunnela wild_cards_no_tunnela joker_completes_tunnela
    tunnela_show_needs_exactly_three joker_completes_dublee dublee_ignores_suit
    printed_jokers_no_dublee tunnela_counts_as_dublee dublees_found_across_groups
    dublee_show_needs_exactly_eight seven_dublees_win escape_needs_seven escape_needs_exactly_six
    escape_is_a_show joker_show_needs_exactly_eight joker_show_counts_whole_hand
    joker_show_allows_other_cards joker_show_leaves_out_neighbours special_show_needs_pure_sequence
    special_show_loser_pays_cards two_pure_sequences_enough melds_exempt_with_one_pure
    no_pure_pays_full_count cap_left_at_eighty run_of_fourteen_allowed
    """,
)


def neighbours(cut, bug):
    if cut == JOKER and bug is Bug.cut_joker_has_no_neighbours:
        return set()
    rank, suit = Card(1, "S") if cut == JOKER else cut
    below = rank - 1 if bug is Bug.nothing_below_ace else (rank - 2) % 13 + 1
    above = rank + 1 if bug is Bug.nothing_above_king else rank % 13 + 1
    ranks = [above] if bug is Bug.no_lower_neighbour else [below, above]
    suits = {
        Bug.neighbours_in_every_suit: "SHDC",
        Bug.neighbours_in_same_colour: "HD" if suit in "HD" else "SC",
    }.get(bug, suit)
    return {Card(rank, suit) for rank in ranks for suit in suits}


def is_tunnela(group, is_joker, bug):
    if bug is Bug.printed_jokers_no_tunnela and JOKER in group:
        return False
    if bug is Bug.wild_cards_no_tunnela and is_joker(group[0]) and group[0] != JOKER:
        return False
    naturals = [card for card in group if not is_joker(card)]
    same = naturals if bug is Bug.joker_completes_tunnela and len(naturals) == 2 else group
    return len(group) == 3 and len(set(same)) == 1


def count_dublees(groups, is_joker, bug):
    if bug is Bug.dublees_found_across_groups:
        return sum(copies // 2 for copies in Counter(flatten(groups)).values())
    sizes = (2, 3) if bug is Bug.tunnela_counts_as_dublee else (2,)
    pairs = [group for group in groups if len(group) in sizes]
    if bug is Bug.printed_jokers_no_dublee:
        pairs = [pair for pair in pairs if JOKER not in pair]
    return sum(
        len(set(pair)) == 1
        or (bug is Bug.dublee_ignores_suit and pair[0].rank == pair[1].rank)
        or (bug is Bug.joker_completes_dublee and any(map(is_joker, pair)))
        for pair in pairs
    )


def is_joker_show(groups, is_joker, beside, bug):
    if bug is Bug.joker_show_counts_whole_hand:
        return sum(map(is_joker, flatten(groups))) >= 8
    if bug is Bug.joker_show_allows_other_cards:
        return any(sum(map(is_joker, group)) >= 8 for group in groups)
    if bug is Bug.joker_show_leaves_out_neighbours:
        groups = [group for group in groups if beside.isdisjoint(group)]
    sizes = [len(group) for group in groups if all(map(is_joker, group))]
    return 8 in sizes if bug is Bug.joker_show_needs_exactly_eight else max(sizes, default=0) >= 8


def meld_kind(group, is_joker, beside, bug):
    if is_tunnela(group, is_joker, bug):
        return "set" if bug is Bug.tunnela_is_only_a_set else "pure"
    if bug is Bug.run_of_fourteen_allowed and len(group) == 14:  # An ace at each end.
        first, *rest = sorted(group)
        if first.rank == 1 and first == rest[0]:
            return classify(rest, is_joker)
    kind = classify(group, is_joker)
    if bug is Bug.neighbour_never_pure and kind == "pure" and beside.intersection(group):
        return "run"
    return kind


def score(row, bug=None):
    groups, cut = read_groups(row), parse(row["wild_joker"])
    beside = neighbours(cut, bug)

    def is_joker(card):
        return card.rank in (0, cut.rank or 1) or card in beside

    kinds = [meld_kind(group, is_joker, beside, bug) for group in groups]
    pure = kinds.count("pure")
    tunnelas = sum(is_tunnela(group, is_joker, bug) for group in groups)
    dublees = count_dublees(groups, is_joker, bug)
    winning = {Bug.dublee_show_needs_exactly_eight: [8], Bug.seven_dublees_win: range(7, 11)}
    escaping = {Bug.escape_needs_seven: range(7, 11), Bug.escape_needs_exactly_six: [6]}
    escaped = dublees in escaping.get(bug, range(6, 11))
    special = (
        (tunnelas == 3 if bug is Bug.tunnela_show_needs_exactly_three else tunnelas >= 3)
        or dublees in winning.get(bug, range(8, 11))
        or is_joker_show(groups, is_joker, beside, bug)
        or (escaped and bug is Bug.escape_is_a_show)
    ) and (pure > 0 or bug is not Bug.special_show_needs_pure_sequence)

    enough = pure >= 3
    if bug is Bug.two_pure_sequences_enough:
        enough = pure >= 2 and pure + kinds.count("run") >= 3
    protected = enough or (pure > 0 and bug is Bug.melds_exempt_with_one_pure)
    exempt = ("pure", "run", "set") if protected else ("pure",)
    cards = flatten(group for group, kind in zip(groups, kinds, strict=True) if kind not in exempt)
    dear = beside if bug is Bug.neighbours_count_face else ()
    total = sum(face_value(card) for card in cards if not is_joker(card) or card in dear)
    if bug is Bug.no_pure_pays_full_count and not pure:
        total = 120
    if bug is Bug.cap_left_at_eighty:
        total = min(total, 80)
    if escaped or (special and bug is not Bug.special_show_loser_pays_cards):
        total = 0
    return charge(row, special or (enough and all(kinds)), total, 120)
