"""Judging a game: the verdict on each move, its reason, and the mistakes that make puzzles."""
