"""A goal in plain words, from start to end. `flow.py` has the order of its stages."""
