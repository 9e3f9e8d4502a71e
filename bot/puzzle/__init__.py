"""Grids, words and solutions as frozen values, and the text format."""
