"""The terminal app: a face on the agent's stream of events."""
