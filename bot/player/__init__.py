"""The look, act, check loop. It knows a screen, a pointer and a function that reads a capture, and no platform."""
