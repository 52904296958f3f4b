"""What the agent remembers of its runs."""
