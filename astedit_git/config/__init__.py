"""Where rules and settings come from: the repository's files, ast-grep projects and the built-in packs.

`loading.load_rules` takes a `wanted.Rules`, finds and reads the files, and has rules/ build the rules.
"""
