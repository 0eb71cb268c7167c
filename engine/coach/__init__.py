"""The coach, which says why a move is good or bad."""
