"""From a picture to a puzzle, and the overlay. Never touches the desktop."""
