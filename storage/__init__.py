"""The storage of games and settings in SQLite. No other package has any SQL.

`store.py` is the way in, and returns plain values.
"""
