"""The state of play and of each screen, without Textual. Full screen and `--plain` share it."""
