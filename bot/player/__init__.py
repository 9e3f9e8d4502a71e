"""The look, act, check loop. Knows Screen and Pointer, and no platform."""
