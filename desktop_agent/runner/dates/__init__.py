"""Date fields and calendars."""
