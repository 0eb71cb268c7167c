"""The protocol for whoever moves, and the computer's own ways of playing."""
