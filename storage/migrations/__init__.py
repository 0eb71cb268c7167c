"""Alembic's scripts. Each file in `versions` is named for its revision, and they run in order."""
