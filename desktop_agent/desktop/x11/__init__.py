"""The X11 desktop."""
