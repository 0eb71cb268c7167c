"""Play in words rather than drawings, for screen readers and dumb terminals."""
