"""Games and settings in SQLite. The only package that speaks SQL; it returns plain typed values."""
