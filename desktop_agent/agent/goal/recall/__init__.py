"""Finds the skill that a goal means."""
