"""Checks of a program on every 3×3 position: the audit, and the rules of two assignments."""
