"""The distance to a show, against an integer programme, and that against exhaustion."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import VARIANTS, Refusal, distance, parse_cards, parse_cut, set_table, spell
from solver.pacing import OverBudget, pause
from solver.search.distance import ShowSearch
from tests.oracles.distance import by_exhaustion, by_programme, outs_by, shoe_of
from tests.support.hands import Hand, hands, hands_with_neighbours

EXAMPLES = settings.default.max_examples


@st.composite
def spoilt(draw, made, most_left=200):
    """A hand with some of its cards changed, and what is left to draw: much, little or nothing."""
    hand, rng = draw(made), draw(st.randoms(use_true_random=True))
    oracle, cards = hand.oracle, list(hand.cards)
    for _ in range(rng.choice([0, 1, 2, 4, len(cards)])):
        cards.pop(rng.randrange(len(cards)))
        cards.append(rng.choice(list((shoe_of(oracle.rules) - Counter(cards)).elements())))
    left = list((shoe_of(oracle.rules) - Counter(cards)).elements())
    rng.shuffle(left)
    if rng.random() < 0.4:
        left = [card for card in left if not oracle.is_joker(card) or rng.random() < 0.1]
    if rng.random() < 0.5:  # The few that are left should be of some use.
        left.sort(key=lambda card: card[:-1] not in [each[:-1] for each in cards])
    left = left[: min(most_left, rng.choice([3, 6, 12, 25, 50, 200, 200]))]
    return Hand(hand.rules, hand.wild_ranks, cards), Counter(left)


def any_hands(sizes, **options):
    return hands(sizes, **options) | hands_with_neighbours(sizes, **options)


def measured(hand, left, **options):
    gone = shoe_of(hand.oracle.rules) - Counter(hand.cards) - left
    return distance(hand.parsed, hand.table, unavailable=parse_cards([*gone.elements()]), **options)


def named(outs):
    return dict(zip(spell(outs), outs.values(), strict=True))


def check_nearest(nearest, hand, left):
    groups = [spell(group) for group in nearest.groups]
    assert hand.oracle.as_grouped(groups) == (False, 0, 0)
    assert sum(map(len, groups)) == hand.rules.hand_size
    assert Counter(spell(nearest.draw)) <= left
    after = Counter(hand.cards + spell(nearest.draw))
    assert after == Counter(sum(groups, spell(nearest.discard)))


@settings(max_examples=EXAMPLES // 2)
@given(spoilt(any_hands(st.integers(4, 7)), most_left=4))
def test_the_two_oracles_and_the_search_agree_on_small_hands(case):
    hand, left = case
    away = by_exhaustion(hand.oracle, hand.cards, left)
    assert by_programme(hand.oracle, hand.cards, left) == away
    found = measured(hand, left)
    assert found.cards_away == away
    if len(hand.cards) == hand.rules.hand_size:
        assert named(found.outs) == outs_by(by_exhaustion, hand.oracle, hand.cards, left)


@settings(max_examples=EXAMPLES // 4)
@given(spoilt(any_hands(st.sampled_from([13, 13, 21, 21, 10, 7, 17, 5]))))
def test_cards_away_is_the_programmes(case):
    hand, left = case
    found = measured(hand, left, outs=False)
    assert found.cards_away == by_programme(hand.oracle, hand.cards, left)
    assert found.outs is None
    if found.nearest:
        check_nearest(found.nearest, hand, left)


@given(spoilt(any_hands(st.sampled_from([13, 13, 21, 10, 7, 5]), extra=st.just(False))))
def test_the_outs_are_just_the_cards_that_lower_the_distance(case):
    hand, left = case

    def searched(_, cards, left):
        return measured(Hand(hand.rules, hand.wild_ranks, cards), left, outs=False).cards_away

    assert named(measured(hand, left).outs) == outs_by(searched, None, hand.cards, left)


def away(cards, cut=None, gone="", outs=True, **rules):
    cards = parse_cards(cards)
    table = set_table(VARIANTS["points"].changed(rules), cut and parse_cut(cut))
    return distance(cards, table, unavailable=parse_cards(gone), outs=outs)


def test_a_joker_is_no_out_where_a_pure_sequence_is_lacking():
    found = away("5H 6H 9C JC JK 2S 2D 2C KS KD KC KH 8D")
    assert (found.cards_away, named(found.outs)) == (1, {"4H": 2, "7H": 2, "10C": 2})


def test_two_melds_cannot_both_have_the_last_copy():
    cards, rules = "5H 6H 8H 9H 2S KD", {"hand_size": 6, "min_pure_sequences": 2}
    assert away(cards, gone="4H 4H 10H 10H", **rules).cards_away == 2
    assert away(cards, gone="4H 4H 10H 10H 7H", **rules).cards_away == 3


def test_jokers_run_out():
    cards, gone = "AH 2H 3H 5C 7C 9S JS KS KH KD KC 4D 8H", "6C 6C 10S 10S JK JK"
    assert away(cards, gone=gone).cards_away == 2
    assert away(cards, gone=gone + " JK").cards_away == 3


def test_a_hand_of_jokers_must_still_draw_its_pure_sequence():
    found = away("JK JK JK JK 7S 7S 7H 7H 7D 7D 7C 7C KD", "7S", wild_as_natural=False)
    assert found.cards_away == 2
    assert spell(found.outs) == ["JD", "QD", "AD"]


@pytest.mark.parametrize(
    ("cards", "gone", "rules", "cards_away", "outs"),
    [
        ("2S 2S 6H 6H 10D KC", "", {"show_dublees": 3}, 1, "10D KC"),
        ("2S 2S 6H 6H 10D KC", "10D", {"show_dublees": 3}, 1, "KC"),
        ("2S 2S 2S 6H 6H 10D KC", "", {"show_tunnelas": 2, "decks": 3}, 1, "6H"),
        ("2S 2S 6H 6H 10D KC", "10D KC", {"show_dublees": 4}, 4, None),  # It has no room.
        ("JK JK JK 6H 10D KC", "", {"show_jokers": 4}, 1, "JK"),
        ("4H 5H 6H 9D 9D 10D", "", {"show_dublees": 3}, 1, "8D JD"),
    ],
)
def test_the_nearer_of_a_special_show_and_melds_gives_the_outs(
    cards, gone, rules, cards_away, outs
):
    found = away(cards, gone=gone, hand_size=len(cards.split()), min_pure_sequences=2, **rules)
    assert found.cards_away == cards_away
    assert outs in (None, " ".join(spell(found.outs)))


def test_the_nearest_show_draws_the_missing_card_rather_than_a_joker():
    nearest = away("AH 2H 3H 5C 7C 9S 9H 9D KS KH KD KC 4S").nearest
    assert (spell(nearest.draw), spell(nearest.discard)) == (["6C"], ["4S"])


@pytest.mark.parametrize(
    ("cards", "gone", "code", "path"),
    [
        ("AH 2H 3H", "", "wrong_card_count", ("cards",)),
        ("AH 2H 3H 5C 7C 9S 9H 9D KS KH KD KC 4S", "AH AH", "too_many_copies", ("unavailable", 1)),
    ],
)
def test_impossible_cards_are_refused(cards, gone, code, path):
    with pytest.raises(Refusal) as refused:
        away(cards, gone=gone)
    assert (refused.value.faults[0].code, refused.value.faults[0].path) == (code, path)


@pytest.mark.parametrize(
    "found",
    [
        "AH 2H 3H | 5C 7C 4S | 9S 9H 9D | KS KH KD KC",  # No show.
        "AH 2H 3H | 5C 6C 7C | 9S 9H 9D | KS KH KD KC",  # Its 6C cannot be drawn.
    ],
)
def test_a_wrong_answer_from_the_search_is_never_given(monkeypatch, found):
    groups = tuple(map(parse_cards, found.split("|")))
    monkeypatch.setattr(ShowSearch, "nearest", lambda *_: groups)
    with pytest.raises(AssertionError, match="No nearest show"):
        away("AH 2H 3H 5C 7C 9S 9H 9D KS KH KD KC 4S", gone="6C 6C")


def test_a_thin_shoe_of_cards_that_meld_in_many_ways_takes_few_steps():
    cards = "10C 10S 3C 3H 4C 5C 5H 7C 7D 7H 9D 9H AC AD AH AS JD JH JS KC KD"
    gone = "10H 2C 2H 2S 3D 3S 4D 4S 5D 5S 6S 8C 8H 8S 9C JC JK KH QC QD"
    rules = {"hand_size": 21, "decks": 1, "neighbour_jokers": True, "joker_only_sequence": False}
    pauses = []
    token = pause.set(lambda: pauses.append(1))
    try:
        found = away(
            cards, "2D", gone, outs=False, sequence_of_four=True, loose_jokers=True, **rules
        )
    finally:
        pause.reset(token)
    assert found.cards_away == 4
    assert len(pauses) < 200


@pytest.mark.parametrize(
    ("left", "cards_away"),
    [
        ("4H", 1),
        ("4S 9C", None),
        ("2C 2D 5C 5D 8C 8S JD JS KC KS AD 7D 10C 3S 6S 4H", 1),
        ("2C 2D 5C 5D 8C 8S JD JS KC KS AD 7D 10C 3S 6S QH", None),
        ("2C 2D 5C 5D 8C 8S JD JS KC KS AD 7D 10C 3S 6S 4S 5S", 3),
    ],
)
def test_a_long_search_gives_up_only_if_no_show_is_left(monkeypatch, left, cards_away):
    monkeypatch.setattr("solver.search.distance._LONG_SEARCH", -1)
    rules = VARIANTS["points"].changed({"hand_size": 3, "min_sequences": 1})
    hand = Hand(rules, [], ["2H", "3H", "9H"])
    assert measured(hand, Counter(left.split()), outs=False).cards_away == cards_away


def test_the_search_can_be_called_off():
    def call_off():
        raise OverBudget

    token = pause.set(call_off)
    try:
        with pytest.raises(OverBudget):
            away("AH 2H 3H 5C 7C 9S 9H 9D KS KH KD KC 4S")
    finally:
        pause.reset(token)


@pytest.mark.parametrize(
    ("cards", "rules"),
    [
        ("2H 3H 4H 9S JK JK JK KD KS", {"joker_only_sequence": False}),
        ("2H 3H 4H 9S JK JK JK KD KS", {"max_jokers_per_sequence": 1, "max_set_size": 6}),
    ],
)
def test_a_large_meld_counts_where_jokers_alone_are_no_set(cards, rules):
    house = {"hand_size": 9, "min_sequences": 1, "joker_only_set": False} | rules
    table = set_table(VARIANTS["points"].changed(house), parse_cut("K"))
    assert distance(parse_cards(cards), table).cards_away == 0
