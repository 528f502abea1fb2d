"""Turns a recipe and a repository into a plan."""
