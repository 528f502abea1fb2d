"""One module for each thing that a workspace can do."""
