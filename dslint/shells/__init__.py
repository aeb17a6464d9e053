"""The ways in. Each is thin, and imports heavy libraries only when it needs them."""
