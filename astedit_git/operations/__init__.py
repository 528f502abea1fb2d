"""One module for each thing that a user asks for. `Workspace` in api.py calls them, and nothing else does."""
