"""The Wayland back ends: the wlroots protocols, and the desktop portal."""
