"""Reads rows from a text file or a workbook, and finds each input's column."""

from desktop_agent.skills.rows.records import STDIN
from desktop_agent.skills.rows.table import Hidden, Reading, Row, Table, read, read_columns

__all__ = ["STDIN", "Hidden", "Reading", "Row", "Table", "read", "read_columns"]
