"""The LeNet that reads one letter: its glyphs, data, training and the shipped weights."""
