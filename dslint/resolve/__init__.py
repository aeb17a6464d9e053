"""From a specifier to its file, and from a name to its definition or value."""
