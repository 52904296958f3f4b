"""`explore`: makes the map of an application, with no model, on a desktop of its own."""
