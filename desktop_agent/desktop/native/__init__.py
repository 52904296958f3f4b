"""macOS and Windows: trees through xa11y, and what each system adds to it."""
