"""The commands solve, tree and trace, with their tables and pictures."""
