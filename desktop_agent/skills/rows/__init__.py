"""Reads the rows of a batch from a text file or a workbook, and finds each input's column."""

from desktop_agent.skills.rows.table import Hidden, Reading, Row, Table, read

__all__ = ["Hidden", "Reading", "Row", "Table", "read"]
