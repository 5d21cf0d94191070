"""The benchmark's tests of the shuffle, on fewer shoes. The seeds are fixed, so no run differs."""

from statistics import mean, stdev

import pytest

from benchmarks import randomness
from benchmarks.randomness import counted, never_stays, swaps_with_any_place
from solver.shuffle import below, shuffle


@pytest.mark.slow
def test_on_true_shuffles_each_statistic_has_the_mean_and_spread_of_its_chi_square():
    runs = [randomness.tests_of(counted(shuffle, str(run), range(600))) for run in range(60)]
    for tests in zip(*runs, strict=True):
        scores = [(each.statistic - each.freedom) / (2 * each.freedom) ** 0.5 for each in tests]
        assert abs(mean(scores)) < 0.4
        assert 0.7 < stdev(scores) < 1.3


@pytest.mark.parametrize(
    ("method", "passes"), [(shuffle, True), (swaps_with_any_place, False), (never_stays, False)]
)
def test_the_usual_mistakes_in_a_shuffle_fail(method, passes):
    tests = randomness.tests_of(counted(method, "a test", range(10_000)))
    assert all(test.passes for test in tests) == passes


@pytest.mark.parametrize(("first", "drawn"), [(2**32 - 7, 9), (2**32 - 6, 3), (2**32 - 1, 3)])
def test_only_the_numbers_that_would_favour_a_remainder_are_skipped(first, drawn):
    assert below(10, iter([first, 13])) == drawn
