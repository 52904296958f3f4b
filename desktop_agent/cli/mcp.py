"""`desktop-agent mcp`"""


def mcp() -> None:
    """Serve the agent and its skills to another agent, over the Model Context Protocol."""
