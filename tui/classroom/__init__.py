"""The commands grade, audit and match, which run other people's programs. This is no sandbox."""
