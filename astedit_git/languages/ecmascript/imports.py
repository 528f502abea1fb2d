"""Reuses, adds and removes the imports of ES modules and of CommonJS.

A rule can spell an import in either system. It is written in the one that the file uses, with the file's quotes and
semicolons.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile

from ...syntax.node import Node
from ...text.edits import Edit
from ..imports import Imports, comments_on_line, item_insertion, line_after, line_before, sorted_position
from ..names import Form, Import, Meaning
from . import modules

_MARK_TO_STAY = re.compile(r"(eslint-disable|biome-ignore|oxlint-disable).*(unused|Unused)")
_COMMONJS_WORD = re.compile(r"\brequire(?=\()|\bmodule(?=\.exports)|\bexports(?=\.)")
_JSX_KINDS = ("jsx_element", "jsx_self_closing_element")
#: Without a pragma, JSX may be compiled to calls on these.
_JSX_FACTORIES = ("React", "h", "Fragment", "jsx")
_DEFINITION_KINDS = ("function_declaration", "generator_function_declaration", "class_declaration")


class _System(Enum):
    ES_MODULES = auto()
    COMMONJS = auto()


@dataclass(frozen=True, slots=True)
class _Style:
    """How imports are written."""

    system: _System
    quote: str
    semicolon: str
    #: What stands inside braces.
    padding: str
    #: `const` or `var`.
    keyword: str


class EcmascriptImports(Imports):
    def is_in_effect(self, imported: Import, at: Node) -> bool:
        if _is_hoisted(imported):
            return True
        return imported.statement.end <= at.start and any(above is imported.statement.parent for above in at.lineage())

    def can_stand_for(self, imported: Import, wanted: Import, meaning: Meaning) -> bool:
        """A default export need not have the module's members, and a namespace cannot be called."""
        if imported.is_type_only and not wanted.is_type_only:
            return False
        is_required = not _is_hoisted(imported) or not _is_hoisted(wanted)
        return is_required or (imported.form is Form.DEFAULT) == (wanted.form is Form.DEFAULT)

    def is_kept(self, imported: Import) -> bool:
        statement = imported.statement
        if statement.parent is not None and statement.parent.kind == "export_statement":
            return True
        line_above = self.tree.lines.span(max(0, self.tree.lines.span(statement.start).start - 1)).of(self.tree.text)
        if _MARK_TO_STAY.search(comments_on_line(imported.item, self.tree)) or _is_for_next_line(line_above):
            return True
        if _has_rest_element(imported.item) or self.names.mentions_in_text(imported.name):
            return True
        return imported.name in _JSX_FACTORIES and self._has_jsx

    @cached_property
    def _has_jsx(self) -> bool:
        ends = (self.tree.at(found.start()) for found in re.finditer(r"</|/>", self.tree.text))
        return any(above.kind in _JSX_KINDS for end in ends for above in end.lineage())

    def obstacle(self, wanted: Import) -> str:
        if wanted.module == modules.module_at(self.names.home.path):
            return "the file would import itself"
        if self._style_for(wanted).system is _System.COMMONJS and wanted.is_type_only:
            return "the file is a CommonJS module"
        return ""

    def is_implied(self, wanted: Import, fix: str) -> bool:
        has_jsx = re.search(r"</|/>", fix) is not None
        return (wanted.name in _JSX_FACTORIES and has_jsx) or super().is_implied(wanted, fix)

    def key_to_keep(self, node: Node) -> str:
        return f"{node.text}: " if node.kind == "shorthand_property_identifier" else ""

    def _parts_to_delete(self, statement: Node, going: Sequence[Import], is_all: bool) -> list[Node]:
        """Each item, or the braces, the declarator or the statement that has nothing else left in it."""
        parts = [imported.item for imported in going]
        while True:
            emptied = next((part.parent for part in parts if part is not statement and _is_emptied(part, parts)), None)
            if emptied is None:
                return sorted(parts, key=lambda part: part.start)
            parts = [part for part in parts if part.parent is not emptied] + [emptied]

    # Adding

    def addition(self, wanted: Sequence[Import], first_use: int) -> list[Edit]:
        if edits := self._extension(wanted, first_use):
            return edits
        return [self._new_statements(self.statements_for(wanted), wanted[0], first_use)]

    def _extension(self, wanted: Sequence[Import], first_use: int) -> list[Edit]:
        """The edits that add the imports to a statement for the same module, if there is a fitting one."""
        first = wanted[0]
        hosts = [one for one in self._at_the_top(first_use) if one.module == first.module]
        hosts = [one for one in hosts if _is_type_statement(one) == _is_type_statement(first)]
        members = [one for one in hosts if one.form is Form.MEMBER and _is_in_braces(one) and len(one.meaning) == 2]
        if first.form is Form.MEMBER and members:
            return self._into_braces(members[0], wanted)
        # `import type` takes either a default or names.
        hosts = [one for one in hosts if _is_hoisted(one) and not one.is_type_only]
        clauses = [one.statement.items[0] for one in hosts if len(one.statement.items[0].items) == 1]
        for part in (clause.items[0] for clause in clauses if clause.kind == "import_clause"):
            if first.form is Form.MEMBER and part.kind == "identifier":
                return [Edit(part.end, part.end, f", {_in_braces(wanted, self._style_for(first))}")]
            if first.form is Form.DEFAULT and part.kind == "named_imports" and len(wanted) == 1:
                return [Edit(part.start, part.start, f"{first.name}, ")]
        return []

    def _into_braces(self, neighbour: Import, wanted: Sequence[Import]) -> list[Edit]:
        braces = neighbour.item.parent
        assert braces is not None
        items = [item for item in braces.items if item.kind != "rest_pattern"]
        keys = [_item_order(item.text) for item in items]
        system = _System.ES_MODULES if _is_hoisted(neighbour) else _System.COMMONJS
        texts = sorted((_item_text(one, system) for one in wanted), key=_item_order)
        return [item_insertion(self.tree, items, sorted_position(keys, _item_order(text)), text) for text in texts]

    def _at_the_top(self, first_use: int) -> list[Import]:
        imports = (one for one in self.names.imports if one.statement.parent is self.tree.root)
        return [one for one in imports if _is_hoisted(one) or one.statement.end <= first_use]

    def _new_statements(self, lines: Sequence[str], wanted: Import, first_use: int) -> Edit:
        """Modules run in the order of their imports, so a new one goes below every import that only loads one."""
        head = list(takewhile(lambda node: node.kind not in _DEFINITION_KINDS, self.tree.root.items))
        before_use = [node for node in head if node.end <= first_use]
        earlier = [one for one in self.names.imports if one.statement in before_use]
        if not earlier:
            return self._as_first_import(lines)
        specifier = self._specifier(wanted)
        order = (wanted.is_relative, specifier.lower())
        position = sorted_position([(one.is_relative, _specifier_of(one).lower()) for one in earlier], order)
        set_up = [one.statement for one in earlier if one.form is Form.NOTHING]
        set_up += [node for node in before_use if node.kind == "expression_statement" and not _is_directive(node)]
        set_up = [node for node in set_up if node.start <= earlier[-1].statement.start or "require(" in node.text]
        anchors = [*set_up, *(one.statement for one in earlier[:position])]
        if wanted.form is Form.NOTHING:
            anchors.append(earlier[-1].statement)
        if anchors:
            return line_after(self.tree, max(anchors, key=lambda node: node.start), lines)
        return self._above(earlier[0].statement, lines)

    def _as_first_import(self, lines: Sequence[str]) -> Edit:
        statements = self.tree.root.items
        prologue = list(takewhile(_is_directive, statements))
        if prologue and prologue[-1].kind != "hash_bang_line":
            return line_after(self.tree, prologue[-1], ["", *lines])
        return self._above(statements[len(prologue)], lines)

    def _above(self, statement: Node, lines: Sequence[str]) -> Edit:
        if statement.start > self.tree.lines.span(statement.start).start + len(self.tree.lines.indent(statement.start)):
            return Edit(statement.start, statement.start, "".join(f"{line.removesuffix(';')}; " for line in lines))
        return line_before(self.tree, statement, lines)

    # Spelling

    def statements_for(self, wanted: Sequence[Import]) -> list[str]:
        first = wanted[0]
        style = self._style_for(first)
        source = f"{style.quote}{self._specifier(first)}{style.quote}"
        if first.form is Form.NOTHING:
            bare = f"import {source}" if style.system is _System.ES_MODULES else f"require({source})"
            return [bare + style.semicolon]
        targets = [_in_braces(wanted, style)] if first.form is Form.MEMBER else [_whole(one, style) for one in wanted]
        if style.system is _System.COMMONJS:
            members = "".join(f".{member}" for member in first.meaning[1:-1])
            return [f"{style.keyword} {target} = require({source}){members}{style.semicolon}" for target in targets]
        keyword = "import type" if _is_type_statement(first) else "import"
        attributes = "".join(f" {item.text}" for item in first.statement.items if item.kind == "import_attribute")
        return [f"{keyword} {target} from {source}{attributes}{style.semicolon}" for target in targets]

    def _specifier(self, wanted: Import) -> str:
        written = _specifier_of(wanted)
        if not wanted.is_relative:
            return written
        home = self.names.home
        return modules.specifier_for(modules.path_from_root(written, home._replace(path=home.folder)), home)

    def _style_for(self, wanted: Import) -> _Style:
        """The style of the file's own imports. What they leave open is as the rule has it."""
        system = self._system or (_System.ES_MODULES if _is_hoisted(wanted) else _System.COMMONJS)
        models = [*self.names.imports, wanted]
        model = models[0].statement
        quote = next((found[0] for found in re.finditer("[\"']", model.text)), '"')
        in_braces = [one.item.parent.text for one in models if _is_in_braces(one) and one.item.parent]
        is_tight = bool(in_braces) and not in_braces[0][1].isspace()
        keyword = "var" if model.text.startswith("var") else "const"
        return _Style(system, quote, self._semicolon(model), "" if is_tight else " ", keyword)

    def _semicolon(self, model: Node) -> str:
        """Without one, a `require` would run on into a line that starts with a bracket."""
        may_run_on = re.search(r"(?m)^[(\[`]", self.tree.text) is not None
        return ";" if model.text.endswith(";") or may_run_on else ""

    @cached_property
    def _system(self) -> _System | None:
        """The file's module system, if anything shows it."""
        path = self.names.home.path.lower()
        has_es_syntax = any(node.kind in ("import_statement", "export_statement") for node in self.tree.root.items)
        if path.endswith(".cjs"):
            return _System.COMMONJS
        # TypeScript compiles `import` to whichever system its project has.
        if has_es_syntax or path.endswith(".mjs") or self.tree.grammar.name != "javascript":
            return _System.ES_MODULES
        words = (self.tree.locate(*word.span()) for word in _COMMONJS_WORD.finditer(self.tree.text))
        return _System.COMMONJS if any(word.kind == "identifier" for word in words) else None


def _is_hoisted(imported: Import) -> bool:
    return imported.statement.kind == "import_statement"


def _is_type_statement(imported: Import) -> bool:
    return any(child.kind == "type" for child in imported.statement.children)


def _is_in_braces(imported: Import) -> bool:
    parent = imported.item.parent
    return parent is not None and parent.kind in ("named_imports", "object_pattern")


def _has_rest_element(item: Node) -> bool:
    """Whether taking the item out of `{a, ...rest}` would add it to the rest."""
    return item.parent is not None and any(other.kind == "rest_pattern" for other in item.parent.items)


def _is_for_next_line(line: str) -> bool:
    return line.lstrip().startswith(("//", "/*")) and "next-line" in line and _MARK_TO_STAY.search(line) is not None


def _is_emptied(part: Node, going: Sequence[Node]) -> bool:
    """Whether a part's parent has nothing else that it is there for."""
    parent = part.parent
    assert parent is not None
    return parent.kind in ("import_statement", "variable_declarator") or all(item in going for item in parent.items)


def _is_directive(statement: Node) -> bool:
    """Whether it is a shebang, or something like "use strict"."""
    if statement.kind == "expression_statement":
        return statement.items[0].kind == "string"
    return statement.kind == "hash_bang_line"


def _specifier_of(imported: Import) -> str:
    """The module as the import spells it."""
    holder = next(
        node for node in imported.item.lineage() if node.kind == "variable_declarator" or node is imported.statement
    )
    strings = re.findall(r"""(?:from|import|require)\s*\(?\s*["']([^"']*)""", holder.text)
    return str(strings[-1]) if strings else ""


def _whole(wanted: Import, style: _Style) -> str:
    is_namespace = style.system is _System.ES_MODULES and wanted.item.kind == "namespace_import"
    return f"* as {wanted.name}" if is_namespace else wanted.name


def _in_braces(wanted: Sequence[Import], style: _Style) -> str:
    items = ", ".join(sorted((_item_text(one, style.system) for one in wanted), key=_item_order))
    return f"{{{style.padding}{items}{style.padding}}}"


def _item_text(wanted: Import, system: _System) -> str:
    member = wanted.meaning[-1]
    prefix = "type " if wanted.is_type_only and not _is_type_statement(wanted) else ""
    if member == wanted.name:
        return prefix + member
    return f"{prefix}{member} as {wanted.name}" if system is _System.ES_MODULES else f"{member}: {wanted.name}"


def _item_order(text: str) -> tuple[str]:
    return (text.removeprefix("type ").lower(),)
