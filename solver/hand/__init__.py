"""One hand: what its groups are, and what they cost."""
