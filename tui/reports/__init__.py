"""Results as text and pictures, for the commands. Nothing here reads or writes a file."""
