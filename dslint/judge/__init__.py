"""The optional model that judges the written rules which code cannot decide."""
