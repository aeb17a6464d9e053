"""Links facts across files and against the design system."""
