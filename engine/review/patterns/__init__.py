"""What can be seen on the board, in each game's own terms. `reasons.py` adds what is proven."""
