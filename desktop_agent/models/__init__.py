"""Language models: the seam that the planner uses, local models, and their catalogue."""
