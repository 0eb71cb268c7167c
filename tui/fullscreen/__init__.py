"""The full-screen game, and the only package that knows Textual."""
