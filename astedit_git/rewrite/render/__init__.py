"""Turns a site into a change to the text: fills in its fix, or deletes it."""
