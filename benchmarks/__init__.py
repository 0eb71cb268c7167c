"""Speed and strength, measured. `docs/performance.md` holds the figures and the method."""
