"""Everything in which two games of rummy differ. Each topic has its file of settings."""

from solver.rules.all_settings import SETTINGS
from solver.rules.rules import Rules

__all__ = ["SETTINGS", "Rules"]
