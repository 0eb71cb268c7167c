"""The sentences of the game. Nothing here changes anything."""
