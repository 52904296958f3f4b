"""Drop-downs and the other lists that a click opens."""
