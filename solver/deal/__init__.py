"""The end of one deal: how it stood for each player, and who pays whom."""
