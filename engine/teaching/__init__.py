"""For students of search, on 3×3: the game tree, and the searches of the textbooks."""
