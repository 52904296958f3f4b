"""The step language: its syntax tree, parser and printer. Nothing here touches a desktop."""
