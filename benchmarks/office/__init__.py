"""A month's office work, done by the manual's example skills and judged from outside."""

from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
