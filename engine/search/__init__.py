"""The search. Start reading at `alphabeta.py`; `docs/search.md` is the guide."""
