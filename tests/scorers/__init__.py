"""Scorers as a platform might write them: for each kind, a right one and many with one bug each.

A scorer takes a CSV row with `groups`, `wild_joker` and `role`, and returns (valid, points).
They share no code with the referee.
"""

from collections import namedtuple
from functools import partial

from . import auto_arrange, gin, points, twenty_one

Kind = namedtuple("Kind", "variant rules right bugs")


def kind(variant, rules, game):
    bugs = {bug.name: partial(game.score, bug=bug) for bug in game.Bug}
    return Kind(variant, rules, game.score, bugs)


KINDS = {
    "points": kind("points", {}, points),
    "auto_arrange": kind("points", {"auto_arrange": True}, auto_arrange),
    "twenty_one": kind("twenty_one", {}, twenty_one),
    "gin": kind("gin", {}, gin),
}
