"""Chooses files, runs rules, and turns violations into findings, fixes and scores."""
