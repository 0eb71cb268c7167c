"""What is built on the search: reviews and their reasons, the game tree, and the audit."""
