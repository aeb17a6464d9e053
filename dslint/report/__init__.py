"""Output formats. Only these turn byte offsets into lines and columns."""
