"""The game of rummy, on the standard library alone. docs/library.md has an example.

The names in `__all__` are the public library. The modules behind them may change.
"""

from solver.cards import spell
from solver.errors import Refusal
from solver.games import judge
from solver.games.basic import judge_basic
from solver.games.indian.hand import distance, judge_cards, judge_groups
from solver.hand import Verdict
from solver.notation import parse_card, parse_cards, parse_cut, parse_groups
from solver.rules import Rules
from solver.rules.variants import VARIANTS
from solver.table import Table, set_table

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
