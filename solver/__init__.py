"""The game of rummy, on the standard library alone. docs/library.md has an example.

The names in `__all__` are the public library. The modules behind them may change.
"""

from solver.core.cards import spell
from solver.core.notation import parse_card, parse_cards, parse_cut, parse_groups
from solver.core.refusal import Refusal
from solver.games.basic.hand import judge_basic
from solver.games.indian.distance import distance
from solver.games.indian.hand import judge_cards, judge_groups
from solver.games.judge import judge
from solver.hand.table import Table, set_table
from solver.hand.verdict import Verdict
from solver.rules import Rules
from solver.rules.variants import VARIANTS

__all__ = [
    "VARIANTS",
    "Refusal",
    "Rules",
    "Table",
    "Verdict",
    "distance",
    "judge",
    "judge_basic",
    "judge_cards",
    "judge_groups",
    "parse_card",
    "parse_cards",
    "parse_cut",
    "parse_groups",
    "set_table",
    "spell",
]
