"""GNOME and KDE: the RemoteDesktop and ScreenCast portals, with pictures from PipeWire."""
