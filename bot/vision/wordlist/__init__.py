"""Find the word list in a picture, read it, and match it to the grid.

`reader` is the way in, and docs/architecture.md has the steps. Nothing is imported here, so that `tesseract` can be
started before the rest is loaded.
"""
