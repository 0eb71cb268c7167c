"""Other people's programs as players: any command, or a Python file."""
