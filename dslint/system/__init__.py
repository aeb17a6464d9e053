"""From a project's sources to its design system."""
