"""What screening counts in one deal, worked out by hand or by a plainer method."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.operations.replays import REPLAY
from solver import VARIANTS, parse_cards, spell
from solver.core.cards import ACE, KING
from solver.review.card_sets import Pile, melded, near, set_of, wanted
from solver.review.counts import Counts, Lack, Measure
from solver.review.places import cards_after_cards, cards_in_places
from solver.review.screening import count_record
from tests.support.client import SHOW
from tests.support.hands import DECK
from tests.support.oracle import Oracle
from tests.support.player import play
from tests.support.records import HANDS, does, draws, record, shows
from tests.support.simulator import History


def counted(*bodies):
    counts = Counts()
    for at, body in enumerate(bodies):
        request = REPLAY.request_schema.read(body)
        count_record(request, request.rules_in(VARIANTS), body.get("id", f"d{at}"), counts)
    return counts


def tally(counts, measure, *players):
    found = counts.tallies[measure, players]
    return found.trials, found.hits, pytest.approx(found.expected)


@given(st.sets(st.sampled_from(DECK), max_size=21), st.booleans())
def test_the_sets_of_cards_are_those_that_trying_every_three_gives(hand, ace_is_low):
    oracle = Oracle(VARIANTS["points"].settings() | {"ace": "low" if ace_is_low else "high_or_low"})

    def is_meld(*cards):
        return oracle.kind(list(cards)) != "invalid"

    def bits(cards):
        return set_of(parse_cards(list(cards)))

    melds = [three for three in combinations(hand, 3) if is_meld(*three)]
    loose, others = hand.difference(*melds), set(DECK) - hand
    short = [*melds, *combinations(loose, 2)]
    top = KING if ace_is_low else ACE
    assert melded(bits(hand), top) == bits(hand - loose)
    assert wanted(bits(hand), top) == bits(c for c in others if any(is_meld(c, *s) for s in short))
    assert near(bits(hand), top) == bits(
        card for card in others if sum(is_meld(card, each, "JK") for each in hand) > 1
    )


@given(st.integers(1, 3), st.integers(0, 2), st.lists(st.sampled_from(["JK", *DECK[:4]])))
def test_a_pile_counts_as_a_counter_does(decks, jokers, taken):
    pile, left = Pile(decks, decks * jokers), Counter((DECK + ["JK"] * jokers) * decks)
    for card in parse_cards(taken):
        pile.remove(card)
    left -= Counter(taken)
    assert (Counter(spell(pile.cards())), len(pile)) == (left, left.total())
    assert pile.count(set_of(parse_cards("JK AS"))) == left["JK"] + left["AS"]


@pytest.mark.parametrize(
    ("stock_size", "cards", "jokers", "share"),
    [(80, 13, 1, 11 / 106), (78, 13, 1, 9 / 104), (79, 12, 0, 7 / 102), (12, 12, 0, 7 / 102)],
)
def test_the_shoes_printed_jokers_are_counted_from_the_record_or_left_out(
    stock_size, cards, jokers, share
):
    counts = counted(record(players="ab", stock_size=stock_size))
    assert tally(counts, Measure.DEALT_JOKERS, "a") == (cards, jokers, cards * share)
    assert counts.lacks[Lack.PRINTED_JOKERS] == (cards == 12)


@pytest.mark.parametrize("left_out", [2, 4])
def test_a_stock_that_is_cut_short_is_not_taken_for_a_shoe_with_fewer_jokers(history, left_out):
    deal = next(deal for deal in history if "JK" not in deal["stock"][-4:])
    cut_short = deal | {"stock": deal["stock"][:-left_out], "moves": []}
    assert (counted(deal).lacks, counted(cut_short).layouts) == ({}, {})


def test_a_draw_is_held_against_what_the_stock_then_held():
    moves = [draws("b"), does("b", "discard", card="QC"), draws("a"), does("a", "drop")]
    counts = counted(record(moves, players="ba", stock="6D 7S", stock_size=80))
    # Of 11 jokers, a holds JK and b 7C. Of 71 natural cards b wants 6D 6D AD AD JS 2H.
    # The 8s are no loose pair, as 8S is in a run.
    assert tally(counts, Measure.DRAWN_JOKERS, "b") == (1, 0, 9 / 80)
    assert tally(counts, Measure.DRAWN_MELDS, "b") == (1, 1, 6 / 71)
    assert tally(counts, Measure.DRAWN_JOKERS, "a") == (1, 1, 9 / 79)
    assert tally(counts, Measure.DRAWN_MELDS, "a") == (0, 0, 0)


def test_the_second_joker_is_lucky_only_once_it_is_open():
    table = {"variant": "two_joker", "second_wild_joker": "4D", "stock": "4S 6D 4S"}
    moves = [
        [draws(who), does(who, "discard", card=card)]
        for who, card in zip("aba", table["stock"].split(), strict=True)
    ]
    rules = {"second_joker_after_turns": 1}
    counts = counted(record(*moves, players="ab", stock_size=79, rules=rules, **table))
    assert tally(counts, Measure.DRAWN_JOKERS, "a") == (2, 1, 9 / 79 + (9 + 5) / 77)


def giving(*cards):
    turns = [
        [draws("c"), does("c", "discard", card=card), does("b", "miss"), does("a", "miss")]
        for card in cards
    ]
    return record(*turns, players="cba", rules={"missed_turn_limit": 9})


@pytest.mark.parametrize(
    ("cards", "fed"), [(["8H", "4H"], 0), (["AD", "3S", "6S"], 1), (["AD"], 0)]
)
def test_a_deal_is_fed_by_a_run_of_gifts_and_counts_once(cards, fed):
    counts = counted(giving(*cards))
    assert tally(counts, Measure.FED, "c", "b") == tally(counts, Measure.FED, "c") == (1, fed, 0)
    assert (Measure.FED, ("c", "a")) not in counts.tallies


def test_a_discard_goes_to_the_next_player_who_is_still_in():
    moves = does("b", "drop"), draws("c"), does("c", "discard", card="4H")
    fed = [
        players
        for measure, players in counted(record(*moves, players="cba")).tallies
        if measure is Measure.FED
    ]
    assert fed == [("c", "a"), ("c",)]


def test_the_platforms_discard_after_a_time_out_is_no_gift():
    counts = counted(record(draws("c"), does("c", "miss", discard="AS"), players="cb"))
    assert not [measure for measure, _ in counts.tallies if measure is Measure.FED]


def test_missed_and_wrong_shows_are_counted_with_each_opponent():
    twice = [draws("a"), does("a", "discard", card="4S"), does("b", "miss")] * 2
    wrong = [draws("b", "waste"), does("b", "show", discard="JS", groups=[HANDS["b"]])]
    counts = counted(
        record(twice, players="ab"),
        record(shows("a", SHOW), players="ac"),
        record(does("a", "miss"), wrong, players="abc"),
    )
    missed = [tally(counts, Measure.MISSED_SHOWS, *each)[:2] for each in ("a", "ab", "ac", "b")]
    assert missed == [(2, 1), (1, 1), (1, 0), (0, 0)]
    assert tally(counts, Measure.WRONG_SHOWS, "b", "a")[:2] == (2, 1)
    assert tally(counts, Measure.WRONG_BY_TURN, "b", "a")[:2] == (3, 1)
    assert tally(counts, Measure.WRONG_SHOWS, "a")[:2] == (3, 0)
    assert [deal for _, deal in counts.tallies[Measure.WRONG_SHOWS, ("b", "c")].high] == ["d2"]


@pytest.fixture(scope="module")
def history():
    return list(History(players=8, deals=120, shared=20).records(1))


def test_the_counts_of_parts_add_up_to_those_of_the_whole(history):
    whole, parts = counted(*history), counted(*history[:50])
    parts.add(counted(*history[50:]))
    for each in (*whole.tallies.values(), *parts.tallies.values()):
        each.expected = round(each.expected, 6)
    assert parts == whole


def test_the_counts_do_not_grow_with_the_deals(history):
    counts = counted(*history)
    once = len(counts.tallies), len(counts.in_place), len(counts.last_after), len(counts.layouts)
    counts.add(counted(*history))
    assert (
        len(counts.tallies),
        len(counts.in_place),
        len(counts.last_after),
        len(counts.layouts),
    ) == once
    assert max(len(each.high + each.low) for each in counts.tallies.values()) == 10


def test_what_is_expected_of_the_places_adds_up_to_what_was_seen(history):
    counts = counted(*history, *History(8, 40, 5, printed_jokers=1).records(2))
    cells = [each for *_, each in cards_in_places(counts)]
    assert sum(each.expected for each in cells) == pytest.approx(sum(each.hits for each in cells))
    pairs = sum(deals * (stock - 1) for (*_, stock), deals in counts.layouts.items())
    assert sum(each.expected for *_, each in cards_after_cards(counts)) == pytest.approx(pairs)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_is_counted_and_its_luck_is_near_what_is_expected(variant):
    counts = counted(*(play(variant, seed, patience=40).record for seed in range(25)))
    assert (counts.deals, counts.lacks[Lack.ILLEGAL_MOVE], counts.lacks[Lack.PRINTED_JOKERS]) == (
        25,
        0,
        0,
    )
    assert counts.lacks[Lack.SHOWS] == 25 * (VARIANTS[variant].game != "indian")
    hits, expected = Counter(), Counter()
    for (measure, _), each in counts.tallies.items():
        hits[measure] += each.hits
        expected[measure] += each.expected
    assert len(+expected) >= 6
    for measure, mean in (+expected).items():
        assert abs(hits[measure] - mean) < 4 * mean**0.5, measure
