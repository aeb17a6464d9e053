"""The rendered element tree, and the written rules that are checked against it."""
