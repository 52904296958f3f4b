"""The agent. `api.py` is its front door, and `goal/flow.py` the way of a goal through it."""
