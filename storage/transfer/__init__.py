"""Export and import as CSV."""
