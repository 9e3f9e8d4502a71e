"""A small network that spells out a line of Latin text: a second opinion beside Tesseract's."""
