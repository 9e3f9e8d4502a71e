"""Where the grid is now, which of its cells show, and what has changed."""
