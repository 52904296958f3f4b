"""Makes a skill of a run that worked, and tries it on the screens that the run saw."""
