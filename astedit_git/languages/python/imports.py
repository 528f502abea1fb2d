"""Reuses, adds and removes Python's imports, in the order and with the blank lines of PEP 8 and isort."""

import re
from collections.abc import Sequence

from ...syntax.node import Node
from ...text.edits import Edit
from ..imports import Imports, comments_on_line, item_insertion, sorted_position
from ..names import BUILTINS, Form, Import, Meaning, starts_with
from . import modules, placement, scopes, stdlib
from .scopes import Part

_MARK_TO_STAY = re.compile(r"#.*(noqa|unused-import)", re.IGNORECASE)
#: Importing `os` is enough for `os.path`, which is no real submodule.
_ALWAYS_LOADED = (("os", "path"),)


class PythonImports(Imports):
    def is_in_effect(self, imported: Import, at: Node) -> bool:
        block = imported.statement.parent
        return imported.statement.end <= at.start and any(above is block for above in at.lineage())

    def can_stand_for(self, imported: Import, wanted: Import, meaning: Meaning) -> bool:
        """A submodule is there only once it has been imported, so `import a` does not do for `from a import b`."""
        if starts_with(imported.meaning, wanted.meaning) and starts_with(imported.meaning, wanted.module):
            return True
        has_loaded_the_module = starts_with(imported.module, wanted.module) or wanted.module in _ALWAYS_LOADED
        if not has_loaded_the_module:
            return False
        return starts_with(imported.module, wanted.meaning) or not _may_be_a_submodule(wanted, meaning)

    def is_kept(self, imported: Import) -> bool:
        if self.names.home.path.rpartition("/")[2].startswith("__init__.") and _is_global(imported):
            return True
        item = imported.item
        is_reexported = item.kind == "aliased_import" and item.children[0].text == imported.name
        first_line = self.tree.lines.span(imported.statement.start).of(self.tree.text)
        is_marked = _MARK_TO_STAY.search(first_line + "\n" + comments_on_line(item, self.tree))
        if is_reexported or is_marked or _is_a_probe(imported.statement):
            return True
        is_deleted = any(scopes.part_of(node) is Part.DELETED for node in self.names.occurrences(imported.name))
        return is_deleted or bool(self.names.mentions_in_text(imported.name))

    def obstacle(self, wanted: Import) -> str:
        if wanted.module == modules.module_of(self.names.home) and len(wanted.module) > 1:
            return "the file would import itself"
        return ""

    def is_implied(self, wanted: Import, fix: str) -> bool:
        return wanted.module == ("__future__",) or super().is_implied(wanted, fix)

    def has_loaded(self, wanted: Import, at: Node) -> bool:
        if wanted.form is Form.EVERYTHING:
            return any(other.form is Form.EVERYTHING and other.module == wanted.module for other in self.names.imports)
        return super().has_loaded(wanted, at)

    def statements_for(self, wanted: Sequence[Import]) -> list[str]:
        module = self._spelling_of_module(wanted[0])
        statements = []
        for one in wanted:
            if one.form is Form.MODULE:
                is_aliased = one.item.kind == "aliased_import"
                statements.append(f"import {module} as {one.name}" if is_aliased else f"import {module}")
            elif one.form is Form.EVERYTHING:
                statements.append(f"from {module} import *")
        if members := sorted((_item_text(one) for one in wanted if one.form is Form.MEMBER), key=_item_order):
            statements.append(f"from {module} import {', '.join(members)}")
        return statements

    def _spelling_of_module(self, wanted: Import) -> str:
        if wanted.is_relative:
            return modules.relative_spelling(wanted.module, self.names.home)
        return modules.absolute_spelling(wanted.module)

    def addition(self, wanted: Sequence[Import], first_use: int) -> list[Edit]:
        if wanted[0].form is Form.MEMBER and (host := self._statement_to_extend(wanted[0].module, first_use)):
            return self._extension(host, wanted)
        (statement,) = self.statements_for(wanted)
        return [placement.new_statement(self.tree, statement, first_use)]

    def _statement_to_extend(self, module: Meaning, first_use: int) -> list[Node]:
        """The items of the file's one `from module import ...`. A file with several gives each name its own."""
        members = [one for one in self.names.imports if one.form is Form.MEMBER and one.module == module]
        at_the_top = [
            one for one in members if one.statement.parent is self.tree.root and one.statement.end <= first_use
        ]
        plain = [one for one in at_the_top if one.item.kind != "aliased_import"]
        statements = list(dict.fromkeys(one.statement for one in plain))
        if not statements or (len(statements) > 1 and len(statements) == len(plain)):
            return []
        return [one.item for one in at_the_top if one.statement is statements[0]]

    def _extension(self, items: Sequence[Node], wanted: Sequence[Import]) -> list[Edit]:
        keys = [_item_order(item.text) for item in items]
        texts = sorted(map(_item_text, wanted), key=_item_order)
        return [item_insertion(self.tree, items, sorted_position(keys, _item_order(text)), text) for text in texts]


def _may_be_a_submodule(wanted: Import, meaning: Meaning) -> bool:
    """Whether the `b` of `from a import b` may be a module, given what the fix reaches through it."""
    if wanted.form is not Form.MEMBER or wanted.meaning in _ALWAYS_LOADED or wanted.module == (BUILTINS,):
        return False
    if wanted.module[0] in stdlib.MODULES and not wanted.is_relative:
        return (
            wanted.module[0] in stdlib.PACKAGES and wanted.meaning[-1].islower() and len(meaning) > len(wanted.meaning)
        )
    return wanted.meaning[-1].islower() and len(meaning) > len(wanted.meaning)


def _is_global(imported: Import) -> bool:
    return next(scopes.scopes_around(imported.statement)).parent is None


def _is_a_probe(statement: Node) -> bool:
    """Whether an import stands in a `try` that asks whether its module is there."""
    owner = statement.parent.parent if statement.parent else None
    if owner is None or owner.kind != "try_statement":
        return False
    handlers = (child.text.partition(":")[0] for child in owner.children if child.kind == "except_clause")
    return any(re.search(r"ImportError|ModuleNotFoundError|^except\s*$", handler) for handler in handlers)


def _item_text(wanted: Import) -> str:
    member = wanted.meaning[-1]
    return member if member == wanted.name else f"{member} as {wanted.name}"


def _item_order(text: str) -> tuple[int, str]:
    """Constants, then classes, then the rest."""
    name = text.split()[0]
    if name.isupper() and len(name) > 1:
        return 0, name.lower()
    return 1 if name[0].isupper() else 2, name.lower()
