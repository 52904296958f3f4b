"""Runs a skill once for each row of a table, and no row twice."""

from desktop_agent.agent.batch.options import Each
from desktop_agent.agent.batch.running import Batch

__all__ = ["Batch", "Each"]
