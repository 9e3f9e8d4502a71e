"""Screen and Pointer back ends."""
