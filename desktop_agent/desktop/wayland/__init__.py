"""Wayland: what each compositor tells of its windows, and the two routes for input and pictures."""
