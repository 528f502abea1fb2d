"""The reasons for which a Python import has to stay although no code in its file reads its name."""

import re
from collections import defaultdict
from functools import cached_property

from ...syntax.node import Node
from ..imports import comments_on_line
from ..names import Form, Import, Meaning, Names
from . import scopes, stdlib
from .scopes import Part

#: A `noqa` for everything, or a mark for unused imports in particular.
_MARK_TO_STAY = re.compile(
    r"#.*(noqa(?!\s*:)|noqa\s*:.*F401|unused-import|W0611|reportUnusedImport|@UnusedImport)", re.IGNORECASE
)
_MARK_FOR_THE_FILE = re.compile(r"^#\s*(flake8|ruff)\s*:\s*noqa\s*:.*F401", re.IGNORECASE | re.MULTILINE)
_CATCHES_A_MISSING_MODULE = re.compile(r"\b(ImportError|ModuleNotFoundError|(Base)?Exception)\b|^except\s*$")


class Keeper:
    """Says which of one file's imports have to stay."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._needed_by_statements: dict[str, set[Import]] = {}
        self._is_reached_from_above: dict[tuple[Meaning, bool], bool] = {}

    def has_to_stay(self, imported: Import) -> bool:
        return (
            self._is_exported(imported)
            or self._is_marked(imported)
            or is_a_probe(imported.statement)
            or self._is_needed_by_a_statement(imported)
            or self._loads_a_submodule_for_others(imported)
            or bool(self._names.mentions_in_text(imported.name))
        )

    def _is_exported(self, imported: Import) -> bool:
        scope = scopes.own_scope(imported.statement)
        if scope.kind == scopes.CLASS_KIND or (scope.parent is None and self._is_part_of_a_package(imported)):
            return True
        return imported.item.kind == "aliased_import" and imported.item.children[0].text == imported.name

    def _is_part_of_a_package(self, imported: Import) -> bool:
        """An `__init__.py` exports every import. If it has an `__all__`, the standard library's need to be in it."""
        if not self._names.home.path.rpartition("/")[2].startswith("__init__."):
            return False
        is_standard = not imported.is_relative and imported.module[0] in stdlib.MODULES
        return not (is_standard and self._names.lookup("__all__", self._names.tree.root))

    def _is_marked(self, imported: Import) -> bool:
        places = (imported.statement.children[0], imported.item, imported.statement)
        comments = (comments_on_line(place, self._names.tree) for place in places)
        return self._is_file_marked or any(map(_MARK_TO_STAY.search, comments))

    @cached_property
    def _is_file_marked(self) -> bool:
        return _MARK_FOR_THE_FILE.search(self._names.tree.text) is not None

    def _is_needed_by_a_statement(self, imported: Import) -> bool:
        name = imported.name
        if name not in self._needed_by_statements:
            nodes = filter(_needs_its_variable, self._names.occurrences(name))
            self._needed_by_statements[name] = {one for node in nodes for one in self._names.imports_behind(name, node)}
        return imported in self._needed_by_statements[name]

    def _loads_a_submodule_for_others(self, imported: Import) -> bool:
        """With `import a` and `from a.b import c`, it is the second that makes `a.b` work."""
        loaded = loaded_by(imported)
        for module in _submodules_in(loaded):
            is_loaded_anyway = bool(self._loading_statements.get(module, set()) - {imported.statement})
            if is_loaded_anyway or not stdlib.may_need_loading(module):
                continue
            if self._is_used_through_its_package(module, may_be_a_member=module != imported.module[: len(module)]):
                return True
        return False

    @cached_property
    def _loading_statements(self) -> dict[Meaning, set[Node]]:
        """By submodule, the statements such as `import a.b` that are sure to load it."""
        found = defaultdict(set)
        for imported in self._names.imports:
            if imported.form is Form.MODULE and imported.statement.parent is self._names.tree.root:
                for module in _submodules_in(imported.module):
                    found[module].add(imported.statement)
        return found

    def _is_used_through_its_package(self, module: Meaning, may_be_a_member: bool) -> bool:
        """What may be only a member of its package counts as a module where a member of its own follows."""
        key = (module, may_be_a_member)
        if key not in self._is_reached_from_above:
            references = self._names.references(module)
            from_above = [use for use in references if any(len(one.meaning) < len(module) for one in use.through)]
            as_a_module = [use for use in from_above if not may_be_a_member or self._names.member_after(use.node)]
            self._is_reached_from_above[key] = bool(as_a_module)
        return self._is_reached_from_above[key]


def _submodules_in(path: Meaning) -> list[Meaning]:
    return [path[:length] for length in range(2, len(path) + 1)]


def _needs_its_variable(name: Node) -> bool:
    """`del a`, `a += 1` and `nonlocal a` all fail without the variable."""
    assert name.parent is not None
    return name.parent.kind in ("augmented_assignment", "nonlocal_statement") or scopes.part_of(name) is Part.DELETED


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


def loaded_by(imported: Import) -> Meaning:
    """The deepest thing that is there after an import: its member, which may be a module, or else its module."""
    return imported.meaning if imported.form is Form.MEMBER else imported.module
