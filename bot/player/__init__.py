"""The observe, act, verify loop. It knows a screen, a pointer and a function that reads a capture, and no platform."""
