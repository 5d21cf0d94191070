"""Plays the record of a deal again, move by move, and takes no word for anything."""
