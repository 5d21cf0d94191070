"""Everything in which two games of rummy differ. Each topic has its file of settings."""

from solver.rules.rules import SETTINGS, Rules

__all__ = ["SETTINGS", "Rules"]
