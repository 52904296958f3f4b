"""The narrow questions that a small model is asked. `narrow.py` has their order."""
