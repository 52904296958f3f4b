"""Whether the data that a web application stores has changed."""

# What looking around changes, and the time of an edit, which may have been undone since.
_NOT_DATA = {"isRead", "unreadCount", "recentFonts", "updatedAt"}


def changed(before, after):
    return _data(before) != _data(after)


def _data(value):
    """Names that start with an underscore are the application's own counters."""
    if isinstance(value, list):
        return [_data(item) for item in value]
    if isinstance(value, dict):
        return {
            name: _data(item)
            for name, item in value.items()
            if name not in _NOT_DATA and not name.startswith("_")
        }
    return value
