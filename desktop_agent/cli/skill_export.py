"""`desktop-agent skill export`"""


def export() -> None:
    """Write a skill as an Agent Skills folder that other agents can load."""
