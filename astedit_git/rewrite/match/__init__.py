"""Finds where rules match, and what their variables captured."""
