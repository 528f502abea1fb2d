"""Commits of rewrites: their records, making them, and proving them."""
