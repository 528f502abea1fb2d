"""What changes when a TypeScript file gets its first import, or loses its last.

A file without `import` or `export` is a script. What it declares is global, and merges or clashes with other files.
"""

import re

from ...syntax.node import Node
from ..names import field_of
from . import scopes
from .builtins import BUILTIN_NAMES
from .names import EcmascriptNames

_DECLARATION_FILE = re.compile(r"\.d\.[cm]?ts$")


def declares_for_other_files(names: EcmascriptNames) -> bool:
    """Whether the file is a script whose declarations are plainly meant to be global."""
    if not names.is_typescript or names.has_module_syntax or _is_always_a_module(names):
        return False
    return _DECLARATION_FILE.search(names.home.path) is not None or any(map(_is_global, names.tree.root.items))


def _is_global(statement: Node) -> bool:
    if statement.kind in ("expression_statement", "ambient_declaration") and statement.items:
        return _is_global(statement.items[0])
    if statement.kind == "interface_declaration":
        name = field_of(statement, "name")
        return name is not None and (name.text in BUILTIN_NAMES or name.text in ("Window", "Document"))
    return statement.kind in scopes.NAMESPACE_KINDS


def has_to_stay_a_module(names: EcmascriptNames, going: set[Node]) -> bool:
    """Whether the file would become a script without these statements, and that would make a difference."""
    if not names.is_typescript or _is_always_a_module(names) or not names.has_module_syntax:
        return False
    staying = [statement for statement in names.tree.root.items if statement not in going]
    if any(statement.kind in ("import_statement", "export_statement") for statement in staying):
        return False
    return any(map(_declares, staying)) or _has_word_outside_functions(names, "await", "var")


def _is_always_a_module(names: EcmascriptNames) -> bool:
    return names.home.path.endswith((".mts", ".cts"))


def _declares(statement: Node) -> bool:
    if statement.kind == "expression_statement":
        return statement.items[0].kind in scopes.NAMESPACE_KINDS
    return statement.kind.endswith("_declaration") or statement.kind in ("function_signature", "module", "import_alias")


def _has_word_outside_functions(names: EcmascriptNames, *keywords: str) -> bool:
    nodes = (names.tree.locate(*word) for keyword in keywords for word in names.words(keyword))
    return any(node.kind in keywords and scopes.body_around(node).parent is None for node in nodes)
