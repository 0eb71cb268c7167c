"""The process in which someone's Python file runs.

Questions and answers are lines of JSON. The file gets none of the standard streams, so it may print
freely. This package imports nothing else of the project, which keeps it quick to fork, and it runs
on Python 3.9, which a course may still use.
"""
