"""Under the rules of 21 cards: the two oracles against each other, and the search against both."""

from hypothesis import given, settings
from hypothesis import strategies as st

from solver import judge_cards, judge_groups, parse_groups, spell
from tests.oracles import programme
from tests.support.hands import groupings, hands, hands_with_neighbours, rating

SMALL = st.integers(4, 10)


@given(hands_with_neighbours(SMALL) | hands(SMALL))
def test_the_two_oracles_and_the_search_agree_on_small_hands(hand):
    by_exhaustion = hand.oracle.best(hand.cards)
    assert programme.best(hand.oracle, hand.cards) == by_exhaustion
    assert rating(judge_cards(hand.parsed, hand.table).best) == by_exhaustion


@settings(max_examples=settings.default.max_examples // 3)
@given(hands_with_neighbours(st.sampled_from([21, 21, 21, 17])))
def test_the_best_arrangement_of_a_large_hand_is_the_programmes(hand):
    best = judge_cards(hand.parsed, hand.table).best
    assert rating(best) == programme.best(hand.oracle, hand.cards)
    discarded = [] if best.discard is None else [best.discard]
    assert sorted(best.cards + discarded) == sorted(hand.parsed)
    assert all(group.kind != "invalid" for group in best.groups)
    assert hand.oracle.as_grouped([spell(group) for group in best.as_groups]) == rating(best)


@given(hands_with_neighbours(st.sampled_from([21, 9]), extra=st.just(False)), st.data())
def test_a_declared_grouping_is_rated_as_the_oracle_does(hand, data):
    cards = data.draw(st.sampled_from([hand.cards, sorted(hand.cards)]))
    groups = data.draw(groupings(cards, [2, 2, 2, 3, 3, 4, 8, 15]))
    verdict = judge_groups(parse_groups(groups), hand.table)
    assert rating(verdict.declared) == hand.oracle.as_grouped(groups)
    assert rating(verdict.best) <= rating(verdict.declared)
    assert bool(verdict.reasons) != verdict.valid
