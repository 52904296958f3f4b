"""Web applications that others wrote: five from WebArena-Infinity, and stock Django admin.

Each benchmark takes the path of a checkout of github.com/web-arena-x/webarena-infinity at 1ca77813.
"""
