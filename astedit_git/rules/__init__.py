"""YAML to validated rules; languages; built-in packs."""
