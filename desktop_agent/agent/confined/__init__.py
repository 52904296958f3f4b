"""What `explore` and `practice` work in: a process and a desktop away from the user's files."""
