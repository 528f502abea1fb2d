"""Turns YAML documents into validated rules. It reads no files; config/ finds and reads them."""
