"""A deal move by move: the turn machine that all games share."""
