"""Lines for the speller to learn from, and its training."""
