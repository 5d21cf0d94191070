"""Finds the rule book that a platform plays by, from its own rulings."""
