"""How many deals add up to a match, and who takes its prize."""
