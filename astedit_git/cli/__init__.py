"""One module for each command, and the terminal."""
