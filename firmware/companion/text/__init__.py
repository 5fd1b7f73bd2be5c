"""All that is said, in each language."""
