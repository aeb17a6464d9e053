"""Reads components' props from their TypeScript, with no compiler."""
