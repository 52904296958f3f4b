description: Nothing yet.
# says: the skill has no steps
