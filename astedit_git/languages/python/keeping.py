"""The reasons for which a Python import has to stay although no code in its file reads its name."""

import re

from ...syntax.node import Node
from ..imports import comments_on_line
from ..names import Form, Import, Meaning, Names, starts_with
from . import scopes, stdlib
from .scopes import Part

#: A `noqa` for everything, or a mark for unused imports in particular.
_MARK_TO_STAY = re.compile(
    r"#.*(noqa(?!\s*:)|noqa\s*:.*F401|unused-import|W0611|reportUnusedImport|@UnusedImport)", re.IGNORECASE
)
_MARK_FOR_THE_FILE = re.compile(r"^#\s*(flake8|ruff)\s*:\s*noqa\s*:.*F401", re.IGNORECASE | re.MULTILINE)
_CATCHES_A_MISSING_MODULE = re.compile(r"\b(ImportError|ModuleNotFoundError|(Base)?Exception)\b|^except\s*$")


def has_to_stay(imported: Import, names: Names) -> bool:
    return (
        _is_exported(imported, names)
        or _is_marked(imported, names)
        or is_a_probe(imported.statement)
        or _is_needed_by_a_statement(imported, names)
        or _loads_a_submodule_for_others(imported, names)
        or bool(names.mentions_in_text(imported.name))
    )


def _is_exported(imported: Import, names: Names) -> bool:
    scope = scopes.own_scope(imported.statement)
    is_in_a_package = names.home.path.rpartition("/")[2].startswith("__init__.")
    if scope.kind == scopes.CLASS_KIND or (is_in_a_package and scope.parent is None):
        return True
    return imported.item.kind == "aliased_import" and imported.item.children[0].text == imported.name


def _is_marked(imported: Import, names: Names) -> bool:
    statement = imported.statement
    places = (statement.children[0], imported.item, statement)
    if any(_MARK_TO_STAY.search(comments_on_line(place, names.tree)) for place in places):
        return True
    return _MARK_FOR_THE_FILE.search(names.tree.text) is not None


def is_a_probe(statement: Node) -> bool:
    """Whether an import stands where its failure is caught, which asks whether its module is there."""
    for block in statement.lineage():
        owner = block.parent
        if owner is None or owner.kind in scopes.FUNCTION_KINDS:
            break
        if block.kind == "block" and any(map(_CATCHES_A_MISSING_MODULE.search, _handlers(owner))):
            return True
    return False


def _handlers(statement: Node) -> list[str]:
    """The texts that say which exceptions a statement catches."""
    if statement.kind == "try_statement":
        return [child.text.partition(":")[0] for child in statement.children if child.kind == "except_clause"]
    return [child.text for child in statement.children if child.kind == "with_clause" and "suppress(" in child.text]


def _is_needed_by_a_statement(imported: Import, names: Names) -> bool:
    """`del a`, `a += 1` and `nonlocal a` all fail without the variable."""
    for node in names.occurrences(imported.name):
        assert node.parent is not None
        is_updated = node.parent.kind in ("augmented_assignment", "nonlocal_statement")
        needs_it = is_updated or scopes.part_of(node) is Part.DELETED
        if needs_it and imported in names.imports_behind(imported.name, node):
            return True
    return False


def _loads_a_submodule_for_others(imported: Import, names: Names) -> bool:
    """With `import a` and `from a.b import c`, it is the second that makes `a.b` work."""
    loaded = loaded_by(imported)
    for length in range(2, len(loaded) + 1):
        module = loaded[:length]
        is_loaded_anyway = any(
            other is not imported and other.statement.parent is names.tree.root and starts_with(other.module, module)
            for other in names.imports
            if other.statement is not imported.statement
        )
        if is_loaded_anyway or not stdlib.may_need_loading(module):
            continue
        for reference in names.references(module):
            is_used_as_a_module = length < len(loaded) or names.member_after(reference.node) is not None
            if is_used_as_a_module and any(len(other.meaning) < length for other in reference.through):
                return True
    return False


def loaded_by(imported: Import) -> Meaning:
    """The deepest thing that is there after an import: its member, which may be a module, or else its module."""
    return imported.meaning if imported.form is Form.MEMBER else imported.module
