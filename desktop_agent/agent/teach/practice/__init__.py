"""`practice`: the agent sets itself tasks in an application, on a desktop that is thrown away."""
