"""Makes skills of what worked: a model writes them, and code tries them on the recorded screens."""
