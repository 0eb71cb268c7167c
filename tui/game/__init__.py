"""The state of play and of each screen, with no Textual. Both faces of the game ask it."""
