"""The tails against exact sums, and which counts are flagged."""

from collections import defaultdict
from math import comb

import numpy as np
import pytest
from scipy.stats import binom, fisher_exact, hypergeom

from service.history.screen.checks import (
    FALSE_ALARMS,
    Binomial,
    Fisher,
    Sequential,
    checks_of,
    flags_among,
)
from service.history.screen.findings import Findings
from solver.review.counts import Counts, Measure, Tally


def test_the_binomial_tails_are_never_under_those_of_real_hands():
    hands, jokers = [1.0], 0
    for held in (11, 9, 7, 19) * 5:
        hands = np.convolve(hands, hypergeom.pmf(range(14), 106, held, 13))
        jokers += 13 * held / 106
    tail = Binomial(13 * 20, jokers)
    for hits in range(80):
        assert hands[hits:].sum() <= tail.at_least(hits) * (1 + 1e-9)
        assert hands[: hits + 1].sum() <= tail.at_most(hits) * (1 + 1e-9)
    assert Binomial(10, 5).at_least(9) == Binomial(10, 5).at_most(1) == pytest.approx(11 / 1024)


@pytest.mark.parametrize("side", ["at_least", "at_most"])
def test_the_sequential_bound_holds_for_trials_that_stop_when_they_look_worst(side):
    alive, stopped = {0: 1.0}, 0
    for trials in range(1, 151):
        following, tail = defaultdict(float), getattr(Sequential(trials, trials * 0.4), side)
        for hits, chance in alive.items():
            following[hits] += chance * 0.6
            following[hits + 1] += chance * 0.4
        alive = {hits: chance for hits, chance in following.items() if tail(hits) > 0.05}
        stopped = 1 - sum(alive.values())
    assert 0.005 < stopped <= 0.05


def test_fishers_tail_is_scipys_and_needs_other_deals():
    exact = fisher_exact([[9, 11], [3, 47]], alternative="greater").pvalue
    assert Fisher(20, 50, 3).at_least(9) == pytest.approx(exact)
    assert Fisher(20, 0, 0).at_least(20) == Fisher(20, 50, 25).at_least(10) == 1


def counts_of(**tallies):
    """Each is named for its measure, and holds trials, hits and what is expected, by players."""
    counts = Counts(deals=1)
    for measure, by_players in tallies.items():
        for players, figures in by_players.items():
            counts.tallies[Measure[measure.upper()], tuple(players)] = Tally(*figures)
    return counts


def flagged(**tallies):
    flags = flags_among(checks_of(counts_of(**tallies)))
    return [(str(flag.signal), "".join(flag.players)) for flag in flags]


def test_a_pair_that_met_three_times_is_not_flagged_by_a_normal_curve():
    # Three in three, at a rate of 1 in 50, is twelve standard deviations.
    others = {f"a{other}": (20, 0) for other in "cdefghijklmnopqrstuvwxyz"}
    assert flagged(missed_shows={"ab": (3, 3), "a": (503, 13), **others}) == []


def test_the_false_alarms_of_all_checks_add_up_to_no_more_than_is_allowed():
    players = dict.fromkeys("abcd", (1300, 130, 130))
    pairs = {"ab": (150, 5), "ac": (7, 0), "a": (400, 9)}
    counts = counts_of(dealt_jokers=players, drawn_help=players, fed=pairs, missed_shows=pairs)
    shares = sum((2 if check.at_most else 1) / check.among for check in checks_of(counts))
    assert shares == pytest.approx(1 / 12 + 1 / 18 + 1 / 12 + 1 / 12)


def test_luck_is_flagged_on_both_sides_and_from_just_outside_its_band():
    [check] = checks_of(counts_of(dealt_jokers={"a": (1300, 130, 130)}))
    low, high = check.band.start, check.band.stop - 1
    assert binom.sf(high, 1300, 0.1) <= FALSE_ALARMS / 24 < binom.sf(high - 1, 1300, 0.1)
    found = [flagged(dealt_jokers={"a": (1300, n, 130)}) for n in (low - 1, low, high, high + 1)]
    assert found == [[("dealt_luck", "a")], [], [], [("dealt_luck", "a")]]


@pytest.mark.parametrize(
    ("with_b", "in_all", "is_flagged"),
    [
        ((150, 70), (450, 90), True),
        ((150, 70), (450, 210), False),  # Bad play helps everyone.
        ((15_000, 2_000), (45_000, 2_300), False),  # Care with the others is no favour to b.
        ((150, 150), (150, 150), False),  # There is nobody to compare b with.
    ],
)
def test_feeding_must_be_beyond_a_blind_choice_and_what_others_get(with_b, in_all, is_flagged):
    assert flagged(fed={"ab": with_b, "a": in_all}) == [("feeding", "ab")] * is_flagged


@pytest.mark.parametrize(
    ("with_b", "in_all", "is_flagged"),
    [
        ((150, 80, 30), (450, 140), True),
        ((150, 80, 30), (450, 240), False),  # Bad play helps everyone.
        ((15_000, 3_000, 3_000), (45_000, 4_000), False),  # Care with the others is no favour.
    ],
)
def test_so_must_gifts_at_the_first_chance(with_b, in_all, is_flagged):
    assert flagged(first_gift={"ab": with_b, "a": in_all}) == [("feeding", "ab")] * is_flagged


@pytest.mark.parametrize(("more", "is_flagged"), [(0, False), (20_000, False), (10**6, True)])
def test_a_history_of_billions_of_cards_is_judged_like_any_other(more, is_flagged):
    cards = 10 * 2**32
    for hits in (2**32 + more, 2**32 - more):
        assert (
            flagged(dealt_jokers={"a": (cards, hits, 2**32)}) == [("dealt_luck", "a")] * is_flagged
        )


@pytest.mark.parametrize(("turns", "is_flagged"), [(5_000, True), (15_000, False)])
def test_wrong_shows_that_come_only_from_longer_deals_are_not_dumping(turns, is_flagged):
    by_deal = {"ab": (1_000, 300), "a": (3_000, 500)}
    by_turn = {"ab": (turns, 300), "a": (turns + 10_000, 500)}
    assert flagged(wrong_shows=by_deal, wrong_by_turn=by_turn) == [("dumping", "ab")] * is_flagged


def test_one_who_only_sits_with_the_gainer_is_not_named():
    missed = {"ab": (100, 60), "ac": (80, 48), "a": (400, 60)}
    assert sum(check.is_flagged for check in checks_of(counts_of(missed_shows=missed))) == 2
    assert flagged(missed_shows=missed) == [("dumping", "ab")]


def test_a_cheat_of_the_size_that_could_be_missed_is_found_nine_times_in_ten():
    findings = Findings(counts_of(dealt_melds={"a": (200, 100, 100), "b": (3, 1, 1.5)}))
    said = findings.could_miss["dealt_luck"]
    assert said[0] == "Jokers dealt: the records have nothing to test."
    share = float(said[1].split("%")[0].split()[-1]) / 100
    first = findings.checks[Measure.DEALT_MELDS][0].band.stop
    found = sum(comb(200, n) * share**n * (1 - share) ** (200 - n) for n in range(first, 201))
    assert found == pytest.approx(0.9, abs=0.005)
