"""The questions that the rest of the program asks of the search, about any game."""
