"""The agent: the loop that pursues a goal, the running of skills, and batches."""
