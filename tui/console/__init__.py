"""What every command needs: its arguments, its streams, a progress bar, and grids of text."""
