"""From the edges of contacts to presses."""
