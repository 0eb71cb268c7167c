"""Puzzles: what one is, making fresh ones, and when a mistake comes back."""
