"""Token sources, each read into drafts that become the one token model."""
