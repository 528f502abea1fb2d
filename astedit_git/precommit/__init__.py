"""What the pre-commit hook needs: its installation, and how it gets along with hook runners."""
