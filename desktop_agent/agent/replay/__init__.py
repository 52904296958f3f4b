"""Runs steps that are written down: the interpreter, with repair and the debugger."""
