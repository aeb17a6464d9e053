"""The parsers, with byte offsets and their repairs."""
