"""The disk: reading, listing, atomic writes, git and the cache."""
