"""The game tree and the textbook searches on 3×3, for students of search."""
