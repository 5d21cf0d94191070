"""The show of melds that takes the fewest draws. docs/algorithm.md says why the search is exact."""
