"""Wayland, where each compositor has its own ways to be seen and driven."""
