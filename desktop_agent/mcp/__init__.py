"""The agent as a Model Context Protocol server."""
