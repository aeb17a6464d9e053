"""Collects the rules that a team has written in its docs and settings."""
