"""Turns the solver's facts into whole sentences. `messages.pot` lists every one."""

# Importing a module registers the sentences for its facts.
from service.language import audits, basic, deals, gin, hands, indian, matches, moves, prizes  # noqa: F401
from service.language.sentences import explain, say, say_reason

__all__ = ["explain", "say", "say_reason"]
