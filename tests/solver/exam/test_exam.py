"""An exam's hands, held against the oracle and against scorers that were written apart from it."""

from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.history.exam_table import rows_of
from service.schemas.request_parts import PlayRequest
from solver import VARIANTS, spell
from solver.exam.exam import MOST_HANDS, changes_told_apart, write_exam
from solver.exam.patterns import GROUPS
from solver.exam.topics import Topics
from solver.rules.changes import Change
from tests.oracles.referee import Oracle
from tests.scorers import KINDS
from tests.support.hands import indian_rules

pytestmark = pytest.mark.slow
MELDS = ("pure_sequence", "impure_sequence", "set")

exam_of = cache(write_exam)


def sat(kind, seed):
    """Each row with its right answer."""
    rules = VARIANTS[kind.variant].changed(kind.rules)
    rows = rows_of(PlayRequest(variant=kind.variant), rules, seed, with_answers=True)
    return [(row, (row.pop("valid") == "true", int(row.pop("points")))) for row in rows]


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("name", KINDS)
def test_a_right_scorer_passes_and_each_faulty_one_fails(name, seed):
    kind = KINDS[name]
    rows = sat(kind, seed)
    assert [row for row, right in rows if kind.right(row) != right] == []
    passed = [
        bug for bug, score in kind.bugs.items() if all(score(row) == right for row, right in rows)
    ]
    assert passed == []


def oracle_for(rules, question):
    cuts = [str(cut) for cut in question.cuts if cut]
    ranks = ["A" if cut == "JK" else cut[:-1] for cut in cuts]
    return Oracle(rules.settings(), cuts if rules.neighbour_jokers else ranks)


def charged(rules, question, rating):
    is_invalid, score, _ = rating
    if question.role == "declarer":
        return not is_invalid, rules.wrong_show * is_invalid
    return not is_invalid, max(score, rules.min_loss)


@settings(max_examples=max(2, settings.default.max_examples // 50))
@given(indian_rules(st.integers(3, 21)), st.integers())
def test_any_house_rules_get_an_exam_of_legal_hands_that_the_oracle_marks_alike(rules, seed):
    questions = write_exam(rules, seed)
    assert len(questions) == MOST_HANDS
    for each in questions:
        if each.loser.had_turn and each.loser.submitted:
            rating = oracle_for(rules, each).as_grouped(list(map(spell, each.groups)))
            assert each.answer(rules) == charged(rules, each, rating)


def misreadings_that_count(rules, question):
    """Of the first group: its kind, and each other kind under which the answer would differ."""
    groups, oracle = list(map(spell, question.groups)), oracle_for(rules, question)
    rightly, answers = oracle.kind, {}
    for kind in (*MELDS, "invalid"):
        oracle.kind = lambda cards, kind=kind: kind if cards is groups[0] else rightly(cards)
        answers[kind] = charged(rules, question, oracle.as_grouped(groups))
    own = rightly(groups[0])
    return own, {kind for kind in answers if answers[kind] != answers[own]}


@pytest.mark.parametrize("variant", ["points", "two_joker", "twenty_one"])
def test_a_wrong_reading_of_the_group_that_a_hand_is_about_changes_its_answer(variant):
    rules, tested = VARIANTS[variant], set()
    for question in (each for each in exam_of(rules, 1) if each.topic in GROUPS):
        own, wrong = misreadings_that_count(rules, question)
        assert wrong, question
        tested |= set(product([own], wrong))
    every = {(own, wrong) for own, wrong in product((*MELDS, "invalid"), repeat=2) if own != wrong}
    # Where every sequence that a show needs is pure, an impure one is as good as a set.
    alike = {MELDS[1:], MELDS[:0:-1]} if variant == "twenty_one" else set()
    assert every - tested == alike


@pytest.mark.parametrize(
    ("variant", "moot"),
    [
        ("points", {"deal_show_cap", "joker_only_set", "tunnela_is_pure"}),
        ("twenty_one", {"deal_show_cap", "joker_only_set", "show_marriages"}),
        ("gin", {"big_gin_bonus", "oklahoma_ace"}),
        ("oklahoma_gin", {"big_gin_bonus"}),
        ("basic", {"min_loss"}),
    ],
)
def test_every_other_value_that_can_change_a_hand_changes_several(variant, moot):
    rules = VARIANTS[variant]
    others, told_apart = Topics(rules, None).other_rules, changes_told_apart(rules)
    assert {change.setting for change in others.keys() - told_apart} == moot
    assert Change("show_marriages", 2) not in others.keys() - told_apart
    for change in told_apart:
        changed = [q for q in exam_of(rules, 1) if q.answer(others[change]) != q.answer(rules)]
        assert len(changed) >= 4, change
