"""Reads and operates applications through AT-SPI, the accessibility protocol of Linux."""
