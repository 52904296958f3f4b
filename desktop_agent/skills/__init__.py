"""Skill files, the library that holds them, and the rows that a batch runs them on."""
