"""Games and settings in SQLite: the only SQL. `store.py` is the way in, and gives plain values."""
