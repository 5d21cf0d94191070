"""Signed answers that stand alone, and the keys that sign them."""
