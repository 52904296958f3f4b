"""What each verb does to a control. `actions.py`, one level up, picks the module for a step."""
