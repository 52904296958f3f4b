"""From runs to skills and back: distilling, recall, repair and the curriculum."""
