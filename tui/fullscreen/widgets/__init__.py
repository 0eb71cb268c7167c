"""Widgets draw what they are given, and post messages. They keep no game state."""
