"""Proofs, and the estimate for what cannot be proven. `docs/search.md` is the guide."""
