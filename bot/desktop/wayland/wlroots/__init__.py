"""sway, Hyprland and similar compositors: screencopy through grim, and the virtual pointer."""
