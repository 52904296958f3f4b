"""What is on a screen, as plain data: elements, the matching of targets, and the text view."""
