"""Rounding a rake, and dividing a sum to the last unit."""

from decimal import Decimal

from solver.inputs import as_whole
from solver.money import in_proportion, rake_on


def test_a_rake_just_short_of_a_unit_or_of_half_of_one_is_not_rounded_up():
    assert [rake_on(units, Decimal(1), "down") for units in (99, 100)] == [0, 1]
    assert [rake_on(units, Decimal(1), "half_up") for units in (49, 50)] == [0, 1]


def test_the_odd_unit_goes_to_the_largest_remainder_and_not_the_largest_share():
    assert in_proportion(10, {"a": 4, "b": 2, "c": 1}) == {"a": 6, "b": 3, "c": 1}
    assert in_proportion(5, {"a": 5, "b": 1, "c": 3}) == {"a": 3, "b": 0, "c": 2}
    assert in_proportion(3, {"a": 7, "b": 2}) == {"a": 2, "b": 1}


def test_a_number_with_a_point_is_whole_only_while_no_digit_can_have_been_lost():
    assert [type(as_whole(float(2**53 - less))) for less in (1, 0)] == [int, float]
