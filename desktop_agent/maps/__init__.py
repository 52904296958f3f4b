"""A map of each application and site: its controls, and the steps that lead to them."""
