"""Puts an exam together: every edge, each setting, and then whole hands up to the limit."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, cycle, islice
from random import Random

from solver.exam.dealer import Misdeal
from solver.exam.questions import Question
from solver.exam.topics import Recipe, Topics
from solver.games import game_of
from solver.rules import Rules
from solver.rules.changes import Change

MOST_HANDS = 1000
OF_A_SETTING = "the setting "
_TRIES = 40
_FOR_A_VALUE = 4  # `fit` takes a rule only if several hands show it.
_POOLS = 3
_GREEDY_ROUNDS = 10


def write_exam(rules: Rules, seed: int) -> list[Question]:
    """Return the hands, topic by topic."""
    topics = Topics(rules, rng := Random(f"exam {seed}"))
    edges = list(_dealt(topics, topics.edges()))
    recipes = [recipe for _, recipe in edges]
    questions = [question for question, _ in edges]
    questions += [each for found in _by_change(topics, recipes).values() for each in found]
    if topics.is_judged_at_best:
        greedy = (("greedy grouping", recipe) for recipe in topics.greedy_loses())
        working = [("greedy grouping", recipe) for _, recipe in _dealt(topics, greedy)]
        questions += (question for question, _ in _dealt(topics, working * _GREEDY_ROUNDS))

    def in_any_order() -> Question:
        return topics.in_any_order(rng.choice(recipes)())

    fillers = [
        ("cards and groups in any order", in_any_order),
        ("two odd groups in one hand", topics.two_odd_groups),
        ("hands as players leave them", topics.as_players_leave_it),
        *[("melds that compete for cards", topics.crowded)] * 3 * topics.is_judged_at_best,
    ]
    more = (question for question, _ in _dealt(topics, islice(cycle(fillers), 3 * MOST_HANDS)))
    chosen = list(islice(_distinct(chain(questions, more)), MOST_HANDS))
    order = list(dict.fromkeys(question.topic for question in chosen))
    return sorted(chosen, key=lambda question: order.index(question.topic))


def changes_told_apart(rules: Rules) -> set[Change]:
    """Return the other values that an exam can tell from these rules. The rest change no hand."""
    topics = Topics(rules, Random(0))
    found = _by_change(topics, [recipe for _, recipe in _dealt(topics, topics.edges())])
    return {change for change, questions in found.items() if questions}


def _dealt(
    topics: Topics, recipes: Iterable[tuple[str, Recipe]]
) -> Iterator[tuple[Question, Recipe]]:
    """Yield a hand for each recipe that these rules allow."""
    for topic, recipe in recipes:
        for _ in range(_TRIES):
            with suppress(Misdeal):
                question = recipe()
                if topics.game.charge_needs_both_hands:  # Some platforms meld for the player.
                    question = topics.at_its_best(question)
                yield question._replace(topic=topic), recipe
                break


def _by_change(topics: Topics, recipes: list[Recipe]) -> dict[Change, list[Question]]:
    """For each other value of a setting, find hands whose answer it changes."""
    rules, game = topics.rules, game_of(topics.rules)
    found: dict[Change, list[Question]] = {change: [] for change in topics.other_rules}
    for _ in range(_POOLS):
        shuffled = topics.rng.sample(recipes, len(recipes))
        for question, _ in _dealt(topics, (("", each) for each in shuffled)):
            loser = question.loser if question.role == "loser" else None
            idle = game.idle_settings(question.as_a_hand(rules), rules, loser)
            right = question.answer(rules)
            for change, hands in found.items():
                is_wanted = len(hands) < _FOR_A_VALUE and change.setting not in idle
                if is_wanted and question.answer(topics.other_rules[change]) != right:
                    hands.append(question._replace(topic=OF_A_SETTING + change.setting))
                    break
    return found


def _distinct(questions: Iterable[Question]) -> Iterator[Question]:
    seen = set()
    for question in questions:
        if (key := question._replace(topic="")) not in seen:
            seen.add(key)
            yield question
