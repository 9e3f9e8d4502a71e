"""sway, Hyprland and their kin: screencopy through grim, and the virtual pointer."""
