"""What screening counts in one deal, worked out by hand or by a plainer method."""

from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from service.operations import REPLAY
from service.variants import Variants
from solver import VARIANTS, parse_cards, spell
from solver.cards import ACE, KING, NAMES
from solver.review.card_sets import Pile, melded, near, set_of, wanted
from solver.review.counts import (
    Counts,
    Measure,
    Omission,
    Tally,
    cards_after_cards,
    cards_in_places,
)
from solver.review.screening import count_record, odds_of
from tests.oracles.referee import RANKS, Oracle
from tests.oracles.seeds import seeds_for
from tests.support.client import SHOW
from tests.support.hands import DECK
from tests.support.player import play
from tests.support.records import HANDS, does, draws, record, shows
from tests.support.simulator import History


def counted(*bodies):
    counts = Counts()
    for at, body in enumerate(bodies):
        request = REPLAY.schema.read(body)
        count_record(request, request.rules_in(Variants()), body.get("id", f"d{at}"), counts)
    return counts


def tally(counts, measure, *players):
    found = counts.tallies[measure, players]
    return found.trials, found.hits, pytest.approx(found.expected)


@given(st.sets(st.sampled_from(DECK), max_size=21), st.booleans())
@example({"QS", "KS", "AS", "KH", "AH", "QD", "AD", "QC", "KC"}, False)
@example({"QS", "KS", "AS", "KH", "QD", "9D", "9C", "9S"}, False)
@example({"QS", "KS", "AS", "KH", "AH", "QD", "KC", "QC"}, True)
@example({"KH", "AH", "QD", "AD", "JC", "10C"}, False)
@example({"QH", "KH", "JC", "QC", "KC"}, False)
@example({"QH", "AS"}, False)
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


@pytest.mark.parametrize(("stock_size", "share"), [(80, 11 / 106), (78, 9 / 104)])
def test_the_shoes_printed_jokers_are_counted_from_the_record(stock_size, share):
    counts = counted(record(players="ab", stock_size=stock_size))
    assert tally(counts, Measure.DEALT_JOKERS, "a") == (13, 1, 13 * share)
    assert not counts.omissions[Omission.SHOE]


@pytest.mark.parametrize("stock_size", [79, 12])
def test_a_deal_that_does_not_fit_the_shoe_is_no_trial_of_luck(stock_size):
    counts = counted(record([draws("a")], players="ab", stock_size=stock_size))
    assert (counts.omissions, counts.layouts, counts.other_shoes) == ({Omission.SHOE: 1}, {}, {})
    assert not [each for each in counts.tallies.values() if each.expected]


@pytest.mark.parametrize("left_out", [2, 4])
def test_a_stock_that_is_cut_short_is_not_taken_for_a_shoe_with_fewer_jokers(history, left_out):
    deal = next(deal for deal in history if "JK" not in deal["stock"][-4:])
    cut_short = deal | {"stock": deal["stock"][:-left_out], "moves": []}
    assert (counted(deal).omissions, counted(cut_short).layouts) == ({}, {})


def test_a_draw_is_held_against_what_the_stock_then_held():
    moves = [draws("b"), does("b", "discard", card="QC"), draws("a"), does("a", "drop")]
    counts = counted(record(moves, players="ba", stock="6D 7S", stock_size=80))
    # Of 11 jokers, a holds JK and b 7C. Of 71 natural cards b wants 6D 6D AD AD JS 2H.
    # The 8s are no loose pair, as 8S is in a run.
    assert tally(counts, Measure.DRAWN_JOKERS, "b") == (1, 0, 9 / 80)
    assert tally(counts, Measure.DRAWN_MELDS, "b") == (1, 1, 6 / 71)
    assert tally(counts, Measure.DRAWN_JOKERS, "a") == (1, 1, 9 / 79)
    assert tally(counts, Measure.DRAWN_MELDS, "a") == (0, 0, 0)


def test_a_draw_helps_if_it_is_a_joker_or_near_two_cards_held():
    moves = [draws("b"), does("b", "discard", card="6H"), does("c", "miss"), draws("b")]
    played = record(moves, does("b", "drop"), players="bc", stock="6H AS", stock_size=80)
    played["hands"]["b"] = "4H 5H KS KS QS 9D 9D 7C 7C 7D 7D 7S 7S"
    # 5 jokers are left. Near two of b's cards are 3H 3H 6H JS AS, as c holds a 6H and an AS.
    assert tally(counted(played), Measure.DRAWN_HELP, "b") == (2, 2, 10 / 80 + 9 / 79)
    low = played | {"rules": {"ace": "low"}}
    assert tally(counted(low), Measure.DRAWN_HELP, "b") == (2, 1, 9 / 80 + 8 / 79)
    assert tally(counted(low), Measure.DRAWN_MELDS, "b") == (2, 1, 4 / 75 + 3 / 74)


def test_a_bare_rank_is_taken_to_be_cut_in_a_suit_that_is_not_in_play():
    hands = {"b": "7S 7S 7H 7H 7D 7D 7C 2S 2C 2D 8D 5S QC", "c": HANDS["c"]}
    moves = draws("b"), does("b", "drop")
    played = record(*moves, players="bc", hands=hands, wild_joker="7", stock_size=80)
    assert tally(counted(played), Measure.DRAWN_JOKERS, "b") == (1, 0, 4 / 80)


def test_the_second_joker_is_lucky_only_once_it_is_open():
    table = {"variant": "two_joker", "second_wild_joker": "4D", "stock": "4S 6D 4S"}
    moves = [
        [draws(who), does(who, "discard", card=card)]
        for who, card in zip("aba", table["stock"].split(), strict=True)
    ]
    rules = {"second_joker_after_turns": 1}
    counts = counted(record(*moves, players="ab", stock_size=79, rules=rules, **table))
    assert tally(counts, Measure.DRAWN_JOKERS, "a") == (2, 1, 9 / 79 + (9 + 5) / 77)


@given(st.lists(st.sampled_from(["best", "good", "other"]), min_size=1, max_size=14))
def test_a_blind_discard_leaves_the_odds_of_feeding_as_they_were_on_average(kinds):
    best, good = (set_of(at for at, k in enumerate(kinds) if k == of) for of in ("best", "good"))
    odds = [odds_of(1 << at, set_of(range(len(kinds))), best, good) for at in range(len(kinds))]
    assert sum(odds) == pytest.approx(len(kinds))


def test_a_gift_raises_the_odds_by_how_much_it_helps():
    odds = [odds_of(thrown, 0b111, best=0b001, good=0b010) for thrown in (0b001, 0b010, 0b100)]
    assert odds == pytest.approx([0.3 + 0.7 * 3 * weight / 41 for weight in (30, 10, 1)])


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


@pytest.mark.parametrize(("may_take", "fed"), [("always", 1), ("never", 0)])
def test_a_joker_is_a_gift_only_if_it_can_be_taken(may_take, fed):
    played = giving("JK", "JK") | {"stock": "JK JK"}
    played["rules"]["take_discarded_joker"] = may_take
    counts = counted(played | {"id": "x"})
    assert tally(counts, Measure.FED, "c", "b") == (1, fed, 0)
    assert [deal for _, deal in counts.tallies[Measure.FED, ("c",)].high] == ["x"] * fed


@pytest.mark.parametrize(("cards", "hits"), [(["AD", "8H"], 1), (["8H", "AD"], 0)])
def test_only_the_first_chance_to_give_a_loose_card_is_a_trial(cards, hits):
    counts = counted(giving(*cards))
    own = counts.tallies[Measure.FIRST_GIFT, ("c", "b")]
    assert (own.trials, own.hits, 0 < own.expected < 1) == (1, hits, True)
    assert tally(counts, Measure.FIRST_GIFT, "c") == (1, hits, 0)


def test_a_discard_goes_to_the_next_player_who_is_still_in():
    moves = does("b", "drop"), draws("c"), does("c", "discard", card="4H")
    fed = [
        players
        for measure, players in counted(record(*moves, players="cba")).tallies
        if measure is Measure.FED
    ]
    assert fed == [("c", "a"), ("c",)]


@pytest.mark.parametrize(("drawn", "trials"), [("KD", 0), ("4S", 1)])
def test_a_player_who_holds_nothing_that_helps_had_no_chance_to_feed(drawn, trials):
    hands = {"b": "2S 3S 2H 3H 2D 3D " * 2 + "2C", "c": "10S JD QS KS 10H JH " * 2 + "KC"}
    moves = draws("c"), does("c", "discard", card="KC")
    counts = counted(record(*moves, players="cb", hands=hands, stock=drawn))
    assert tally(counts, Measure.FED, "c", "b") == (trials, 0, 0)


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


def test_a_tally_keeps_the_deals_that_are_furthest_from_chance_on_each_side():
    kept = Tally()
    for deal, hits in zip("abcde", (3, 0, 2, 5, 1), strict=True):
        kept.count(deal, 5, hits, 2)
    assert kept == Tally(25, 11, 10, [(-3, "d"), (-1, "a")], [(-2, "b"), (-1, "e")])


def is_beside(one, other):
    apart = abs(RANKS.index(one[:-1]) - RANKS.index(other[:-1]))
    return one[-1] == other[-1] and apart in (1, 12)


RELATIVES = {
    Measure.SAME_RANK_NEXT: lambda one, other: one[:-1] == other[:-1],
    Measure.SAME_SUIT_NEXT: lambda one, other: one[-1] == other[-1],
    Measure.RUN_NEXT: is_beside,
}


@pytest.mark.parametrize("measure", RELATIVES)
@pytest.mark.parametrize("is_listed", [True, False])
def test_each_card_of_the_stock_is_held_against_those_below_it(history, measure, is_listed):
    deal = history[0]
    stock, related = deal["stock"], RELATIVES[measure]
    drawn = [move for move in deal["moves"] if move.get("from") == "stock"]
    if not is_listed:
        cards = iter(stock)
        moves = [m | {"card": next(cards)} if m in drawn else m for m in deal["moves"]]
        deal = deal | {"stock": [], "stock_size": len(stock), "moves": moves}
    below = [
        [other != "JK" and related(card, other) for other in stock[at + 1 :]]
        for at, card in enumerate(stock[: (len(stock) if is_listed else len(drawn)) - 1])
        if card != "JK"
    ]
    counts, expected = counted(deal), sum(sum(each) / len(each) for each in below)
    assert tally(counts, measure) == (len(below), sum(each[0] for each in below), expected)


def test_each_card_is_counted_in_its_seat_or_its_place_in_the_stock(history):
    deals = history[:2]
    counts, places, pairs = counted(*deals), [], []
    for deal in deals:
        hands = [deal["hands"][player] for player in deal["players"]]
        lying = [(-seat, card) for seat, hand in enumerate(hands, 1) for card in hand]
        places += [(each, deal["id"]) for each in (*lying, *enumerate(deal["stock"]))]
        pairs += [(each, deal["id"]) for each in set(pairwise(deal["stock"]))]

    def seen(found):
        return {
            key: (n, [(0, dict(found)[key])]) for key, n in Counter(k for k, _ in found).items()
        }

    assert seen(places) == {
        (place, NAMES[card]): (each.hits, each.high)
        for place, card, each in cards_in_places(counts)
        if each.hits or each.high
    }
    assert seen(pairs) == {
        (NAMES[first], NAMES[second]): (each.hits, each.high)
        for first, second, each in cards_after_cards(counts)
        if each.hits or each.high
    }


def test_a_card_is_expected_by_its_copies_in_each_kind_of_shoe():
    layouts = {((2, 4), (13, 13), 80): 3, ((1, 0), (7, 7), 36): 2, ((2, 4), (13,) * 3, 0): 5}
    counts = Counts(layouts=Counter(layouts))
    places = {(at, NAMES[card]): each for at, card, each in cards_in_places(counts)}
    after = {(NAMES[one], NAMES[two]): each for one, two, each in cards_after_cards(counts)}
    cells = [places[-1, "AS"], places[-3, "JK"], places[35, "AS"], places[36, "AS"]]
    cells += [after["AS", "KS"], after["AS", "AS"], after["JK", "AS"], after["AS", "JK"]]
    pair = 3 * 79 / (108 * 107)
    assert [(each.trials, pytest.approx(each.expected)) for each in cells] == [
        (8 * 13 + 2 * 7, 8 * 13 * 2 / 108 + 2 * 7 / 52),
        (5 * 13, 5 * 13 * 4 / 108),
        (5, 3 * 2 / 108 + 2 / 52),
        (3, 3 * 2 / 108),
        (5, pair * 2 * 2 + 2 * 35 / (52 * 51)),
        (5, pair * 2 * 1),
        (5, pair * 4 * 2),
        (5, pair * 2 * 4),
    ]


def test_a_hand_dealt_is_held_against_a_decoy_by_its_natural_melds():
    none = {"b": "7S 7S 7D 7D 7C 7C 2S 4H 6C 8S 10S QH AD", "c": HANDS["c"]}
    melds = counted(record(players="ab", stock_size=80, id="x")).tallies[
        Measure.DEALT_MELDS, ("a",)
    ]
    assert melds == Tally(1, 1, 0.5, high=[(-0.5, "x")])
    orders = [none["b"].split()[at:] + none["b"].split()[:at] for at in range(13)]
    counts = counted(
        *(record(players="bc", stock_size=80, hands=none | {"b": each}) for each in orders)
    )
    trials, hits, expected = tally(counts, Measure.DEALT_MELDS, "b")
    assert (0 < trials < 13, hits, expected) == (True, 0, trials / 2)


@pytest.mark.parametrize(
    ("decoy", "found"), [("9S 9H 9D", (1, 1)), ("9S 9H 9D 9C", (0, 0)), ("2S 3S 4S 5S 6S", (1, 0))]
)
def test_one_melded_card_more_than_the_decoy_is_a_hit(monkeypatch, decoy, found):
    monkeypatch.setattr(Random, "sample", lambda *_: parse_cards(decoy.split()))
    four_melded = "KS KH KD KC 2S 2S 5H 5H 6C 6C 8D 8D 10S"
    counts = counted(record(players="bc", stock_size=80, hands={"b": four_melded, "c": HANDS["c"]}))
    assert tally(counts, Measure.DEALT_MELDS, "b")[:2] == found


RESHUFFLED = [
    *(draws("c"), does("c", "discard", card="4S"), {"move": "reshuffle"}),
    *(draws("b", card="JS"), does("b", "drop")),
]


@pytest.mark.parametrize(
    ("played", "deals", "lacks"),
    [
        (record(players="ab", stock_size=80), 1, "WHOLE_STOCK"),
        (record([draws("a")] * 2, players="ab", stock_size=80), 1, "WHOLE_STOCK ILLEGAL_MOVE"),
        (record(RESHUFFLED[:2], players="cb", stock="4S"), 1, "SHOE"),
        (record(RESHUFFLED, players="cb", stock="4S"), 1, "SHOE"),
        (record(players="ab", shuffle=seeds_for("another deal")), 0, "NOT_FROM_ITS_SEEDS"),
    ],
)  # fmt: skip
def test_what_each_record_lacks_is_counted(played, deals, lacks):
    counts = counted(played, played)
    assert (counts.deals, counts.omissions) == (
        2 * deals,
        {Omission[each]: 2 for each in lacks.split()},
    )
    assert not counts.after
    assert all(place < 0 for place, _ in counts.in_place)


def test_a_draw_from_a_new_stock_is_no_trial():
    deals = History(8, 2000, 5).records(1)
    deal = next(each for each in deals if {"move": "reshuffle"} in each["moves"][:-10])
    first_stock = deal | {"moves": deal["moves"][: deal["moves"].index({"move": "reshuffle"})]}
    whole, part = counted(deal), counted(first_stock)
    assert (whole.omissions[Omission.NEW_STOCK], part.omissions[Omission.NEW_STOCK]) == (1, 0)
    for who in deal["players"]:
        assert tally(whole, Measure.DRAWN_JOKERS, who) == tally(part, Measure.DRAWN_JOKERS, who)


def test_every_tally_names_its_deal(history):
    counts = counted(history[0])
    named = {deal for each in counts.tallies.values() for _, deal in each.high + each.low}
    assert named == {history[0]["id"]}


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
    assert (
        counts.deals,
        counts.omissions[Omission.ILLEGAL_MOVE],
        counts.omissions[Omission.SHOE],
    ) == (
        25,
        0,
        0,
    )
    assert counts.omissions[Omission.SHOWS] == 25 * (VARIANTS[variant].game != "indian")
    hits, expected = Counter(), Counter()
    for (measure, _), each in counts.tallies.items():
        hits[measure] += each.hits if each.expected else 0
        expected[measure] += each.expected
    assert len(+expected) >= 6
    for measure, mean in (+expected).items():
        assert abs(hits[measure] - mean) < 4 * mean**0.5, measure
