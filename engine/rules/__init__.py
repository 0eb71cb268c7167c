"""What a game is: its board, its positions, its notation, and a match between two seats."""
