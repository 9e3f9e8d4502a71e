"""Lines for the line recogniser to learn from, and its training."""
