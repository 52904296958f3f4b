"""Sends the keys and clicks of one approved step."""
