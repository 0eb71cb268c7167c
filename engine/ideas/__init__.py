"""The ideas of each game, which hints, the review, puzzles, lessons and the statistics all read."""
