"""The one path by which a step is carried out. No other code touches the keyboard or mouse."""
