"""The search against the exhaustive oracle, and what must hold of any best arrangement."""

from hypothesis import given
from hypothesis import strategies as st

from solver import (
    judge_basic,
    judge_cards,
    judge_groups,
    parse_card,
    parse_cards,
    parse_groups,
    set_table,
    spell,
)
from tests.oracles.referee import Oracle
from tests.support.hands import SUITS, basic_positions, groupings, hands, rating


def as_declared(best):
    return [group.cards for group in best.groups] + [(card,) for card in best.deadwood]


@given(hands())
def test_the_best_arrangement_is_the_oracles(hand):
    assert rating(judge_cards(hand.parsed, hand.table).best) == hand.oracle.best(hand.cards)


@given(st.lists(hands(sizes=st.integers(3, 9)), min_size=5, max_size=5))
def test_the_best_arrangement_of_a_small_hand_is_the_oracles(five_hands):
    """Small hands are where spare jokers have nowhere to go, and they are quick to try."""
    for hand in five_hands:
        assert rating(judge_cards(hand.parsed, hand.table).best) == hand.oracle.best(hand.cards)


@given(hands(extra=st.just(False)), st.data())
def test_a_declared_grouping_is_read_as_the_oracle_does_and_never_beats_the_best(hand, data):
    groups = data.draw(groupings(hand.cards))
    verdict = judge_groups(parse_groups(groups), hand.table)
    assert [group.kind for group in verdict.declared.groups] == list(map(hand.oracle.kind, groups))
    assert rating(verdict.declared) == hand.oracle.as_grouped(groups)
    assert rating(verdict.best) <= rating(verdict.declared)
    assert bool(verdict.reasons) != verdict.valid


@given(hands())
def test_the_best_grouping_uses_each_card_once_and_scores_what_it_claims(hand):
    best = judge_cards(hand.parsed, hand.table).best
    groups = [spell(group) for group in as_declared(best)]
    discarded = [] if best.discard is None else spell([best.discard])
    assert len(discarded) == len(hand.cards) - hand.rules.hand_size
    assert sorted([card for group in groups for card in group] + discarded) == sorted(hand.cards)
    assert all(group.kind != "invalid" for group in best.groups)
    assert hand.oracle.as_grouped(groups) == rating(best)
    assert rating(judge_groups(as_declared(best), hand.table).declared) == rating(best)


@given(hands())
def test_jokers_stand_for_cards_that_make_the_meld(hand):
    no_jokers = Oracle(hand.rules.settings())
    for group in judge_cards(hand.parsed, hand.table).best.groups:
        cards = spell(group.cards)
        stands_in = group.kind != "pure_sequence" and any(map(hand.oracle.is_joker, cards))
        assert bool(group.stands_for) == stands_in
        if stands_in:
            meld = spell(group.stands_for)
            assert all(a == b or hand.oracle.is_joker(a) for a, b in zip(cards, meld, strict=True))
            if group.kind == "set":
                assert len({card[:-1] for card in meld}) == 1
                assert len(set(meld)) == min(4, len(meld))
            else:
                assert no_jokers.fits_a_run(meld, len(meld))


@given(hands(), st.data())
def test_the_order_of_the_cards_changes_nothing(hand, data):
    shuffled = parse_cards(data.draw(st.permutations(hand.cards)))
    assert judge_cards(shuffled, hand.table) == judge_cards(hand.parsed, hand.table)


@given(hands(), st.permutations(SUITS))
def test_renaming_the_suits_changes_no_score(hand, suits):
    rename = str.maketrans(SUITS, "".join(suits))
    renamed = parse_cards([card.translate(rename) for card in hand.cards])
    assert rating(judge_cards(renamed, hand.table).best) == rating(
        judge_cards(hand.parsed, hand.table).best
    )


@given(basic_positions())
def test_the_best_play_in_basic_is_legal_and_leaves_what_the_oracle_leaves(position):
    rules, cards, melds, may_discard, taken = position
    oracle = Oracle(rules.settings())

    def best_for(cards):
        return judge_basic(
            parse_cards(cards),
            set_table(rules, None),
            may_discard=may_discard,
            table_melds=parse_groups(melds),
            taken_from_waste=taken and parse_card(taken),
        ).best

    best = best_for(cards)
    least = oracle.least_left(cards, melds, may_discard, taken)
    assert (best.valid, best.score) == (least == 0, least)
    assert best == best_for(cards[::-1])

    piles = [list(meld) for meld in melds] + [spell(group.cards) for group in best.groups]
    for lay_off in best.lay_offs:
        piles[lay_off.meld] += spell(lay_off.cards)
    assert len(piles) <= rules.max_table_melds
    assert all(oracle.kind(pile) != "invalid" for pile in piles)
    discarded = [] if best.discard is None else spell([best.discard])
    assert taken not in discarded
    assert may_discard or not discarded
    after = [card for pile in piles for card in pile] + spell(best.deadwood) + discarded
    assert sorted(after) == sorted(cards + [card for meld in melds for card in meld])
