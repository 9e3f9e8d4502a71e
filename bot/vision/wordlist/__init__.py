"""Find the word list in a picture, read it, and match it to the grid. `reader` calls the stages in order."""
