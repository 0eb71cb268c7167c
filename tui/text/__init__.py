"""Sentences, reports and pictures. Nothing here reads or writes a file."""
