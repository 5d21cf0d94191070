"""The game of rummy, on the standard library alone. docs/library.md has an example.

The names in `__all__` are the public library. The modules behind them may change.
"""

from solver.cards import spell
from solver.notation import parse_card, parse_cards, parse_cut, parse_groups
from solver.refusal import Refusal
from solver.rules import Rules
from solver.table import Table, set_table
from solver.variants import VARIANTS
from solver.verdict import Verdict, judge_basic, judge_cards, judge_groups

__all__ = [
    "VARIANTS",
    "Refusal",
    "Rules",
    "Table",
    "Verdict",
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
