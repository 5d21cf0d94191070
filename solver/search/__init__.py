"""The best arrangement of a hand. docs/algorithm.md says how it works and why it is exact."""
