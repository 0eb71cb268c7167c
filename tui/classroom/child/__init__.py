"""The process in which someone's Python file runs.

It is started as `python -m tui.classroom.child FILE KIND ARGUMENT...`.
Questions and answers are lines of JSON. The file gets none of the standard streams, so it may print
freely. This package imports nothing else of the project, which keeps it quick to fork.
"""
