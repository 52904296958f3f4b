"""Runs a skill once for each row of a table, and no row twice."""

from desktop_agent.agent.batches.batch import Batch
from desktop_agent.agent.batches.options import Each

__all__ = ["Batch", "Each"]
