"""Trials of a coding agent: running them, scoring them and comparing runs."""
