"""Turns a goal and a screen into a prompt and a grammar, and the reply into steps."""
