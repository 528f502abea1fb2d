"""Where rules and settings come from: the repository's files, ast-grep projects and the built-in packs."""
