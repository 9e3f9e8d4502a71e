"""Straight lines, paths, likelihood and the dictionary. Pure."""
