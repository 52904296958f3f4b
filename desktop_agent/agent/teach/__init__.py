"""The commands that make and change skills: `record`, `skill edit --ask` and `practice`."""
