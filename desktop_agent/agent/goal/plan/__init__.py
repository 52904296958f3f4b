"""Has a model work a goal out: look, plan, run, and round again. `loop.py` is the way in."""
