"""Puzzles: what one is, making fresh ones, finding a player's own, and when they come back."""
