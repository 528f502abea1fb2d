"""Commits of rewrites: their records and messages, making them, rewriting a tree by a recipe, and proving them."""
