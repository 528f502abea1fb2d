"""Reuses, adds and removes the imports of ES modules and of CommonJS."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from ...syntax.node import Direction, Node
from ...text.edits import Edit
from ..imports import Imports, comments_on_line
from ..names import Form, Import, Meaning
from . import merging, modules, placement, scopes, scripts, statements
from .names import EcmascriptNames
from .order import Order
from .placement import Placement, below
from .style import Habits, System

_MARK_TO_STAY = re.compile(r"(eslint-disable|biome-ignore|oxlint-disable).*(unused|Unused)")
_SUPPRESSION = re.compile(r"/[/*]+\s*(@ts-(expect-error|ignore)|\w+-disable-next-line|(biome|prettier)-ignore\s)")
_JSX_END = re.compile(r"</|/>")
_JSX_KINDS = ("jsx_element", "jsx_self_closing_element")
_CASE_KINDS = ("switch_case", "switch_default")
#: No line can continue these.
_CLOSED_KINDS = ("hash_bang_line", "function_declaration", "class_declaration")
#: Without a pragma, JSX may be compiled to calls on these.
_JSX_FACTORIES = ("React", "h", "Fragment", "jsx")


class EcmascriptImports(Imports):
    names: EcmascriptNames

    def __init__(self, names: EcmascriptNames) -> None:
        super().__init__(names)
        self._habits = Habits(names)
        self._order = Order()

    # Reusing

    def is_in_effect(self, imported: Import, at: Node) -> bool:
        if imported.form is not Form.MODULE and not self.can_name(imported, at):
            return False
        holder = imported.statement.parent
        is_in_another_case = holder is not None and holder.kind in _CASE_KINDS and holder not in at.lineage()
        return not is_in_another_case and self._order.has_run(imported, at)

    def can_name(self, imported: Import, at: Node) -> bool:
        is_a_tag = at.parent is not None and at.parent.kind in scopes.JSX_TAG_KINDS and at is at.parent.items[0]
        return not (is_a_tag and scopes.is_html_tag(imported.name))

    def can_stand_for(self, imported: Import, wanted: Import, meaning: Meaning) -> bool:
        """A default export need not have the module's members, and a namespace cannot be called."""
        if imported.is_type_only and not wanted.is_type_only:
            return False
        if _is_required(imported) or _is_required(wanted):
            return imported.item.kind != "namespace_import" or meaning != imported.module
        if imported.name == wanted.name and imported.meaning == wanted.meaning != meaning:
            # Both spell it `path.join`, whether they have `import path` or `import * as path`.
            return True
        return (imported.form is Form.DEFAULT) == (wanted.form is Form.DEFAULT)

    # Adding

    def is_implied(self, wanted: Import, fix: str) -> bool:
        is_for_jsx = wanted.name in _JSX_FACTORIES and _JSX_END.search(fix) is not None
        return is_for_jsx or super().is_implied(wanted, fix)

    def is_set_apart(self, imported: Import, successor: Import) -> bool:
        holder = imported.statement.parent
        assert holder is not None
        if holder.parent is not None and holder.kind != "export_statement":
            return True
        return not statements.is_hoisted(imported) and self._follows_code(imported)

    def would_reach(self, successor: Import, anchor: Import, at: Node) -> bool:
        """A `var` is visible outside its block, and a `const` beside it would not be."""
        holder = anchor.statement.parent
        assert holder is not None
        return holder.kind == "export_statement" or (holder.is_a.sequence and holder in at.lineage())

    def obstacle(self, wanted: Import) -> str:
        if wanted.module == modules.module_at(self.names.home.path):
            return "the file would import itself"
        if self._declares_for_other_files:
            return "an import would make the script's declarations local"
        system = self._habits.system
        if system is System.ES_MODULES and len(wanted.meaning) > len(wanted.module) + 1:
            return "an ES module cannot import a member of a member"
        if system is System.ES_MODULES and self._may_not_be_importable(wanted):
            return f"the file is an ES module, and the rule does not say that '{wanted.name}' can be imported by name"
        if system is System.COMMONJS and wanted.module in modules.ONLY_FOR_ES_MODULES and not wanted.is_type_only:
            return f"the file is a CommonJS module, and '{wanted.module[0]}' cannot be required"
        if self._is_declared_already(wanted):
            return f"the file's own import of '{wanted.name}' cannot be used here"
        return ""

    def _may_not_be_importable(self, wanted: Import) -> bool:
        """Node.js gives an ES module only those members of a CommonJS one that it can spot in the source."""
        if self.names.is_typescript or wanted.form is not Form.MEMBER or not _is_required(wanted):
            return False
        return not any(one.module == wanted.module and one.form is Form.MEMBER for one in self.names.imports)

    @cached_property
    def _declares_for_other_files(self) -> bool:
        return scripts.declares_for_other_files(self.names)

    def _is_declared_already(self, wanted: Import) -> bool:
        """Whether the same import is at the top level, but comes too late or in another form."""
        bindings = self.names.bindings(wanted.name).get(self.tree.root, ()) if wanted.name else ()
        imports = (binding.imported for binding in bindings if binding.imported)
        return any(one.meaning == wanted.meaning and not one.is_type_only for one in imports)

    def addition(self, wanted: Sequence[Import], first_use: int, before: Imports) -> list[Edit]:
        first = wanted[0]
        assert isinstance(before, EcmascriptImports)
        # The rewrite may have taken away the only `require`.
        habits = self._habits if self._habits.system else before._habits
        style = habits.style_for(first)
        deadline = self._order.deadline(first_use, self.tree.root)
        hosts = [one for one in self.names.imports if one.module == first.module and self._is_in_time(one, deadline)]
        if edits := merging.merged(wanted, hosts, style, self.tree):
            return edits
        specifier = self._specifier(first)
        return [
            Placement(self.names, style.system, deadline).insertion(
                style.statements(wanted, specifier), first, specifier
            )
        ]

    def _is_in_time(self, imported: Import, deadline: int) -> bool:
        statement = imported.statement
        return statement.parent is self.tree.root and (statements.is_hoisted(imported) or statement.end <= deadline)

    def statements_for(self, wanted: Sequence[Import]) -> list[str]:
        return self._habits.style_for(wanted[0]).statements(wanted, self._specifier(wanted[0]))

    def addition_beside(self, wanted: Sequence[Import], statement: Node) -> list[Edit]:
        """Only a `require` can stand in a function, even in an ES module."""
        style = self._habits.style_for(wanted[0])
        if statement.kind != "import_statement":
            style = replace(style, system=System.COMMONJS)
        indent = self.tree.lines.indent(statement.start)
        lines = [indent + line for line in style.statements(wanted, self._specifier(wanted[0]))]
        if statement.kind == "import_statement" or len(statement.items) == 1:
            return [below(self.tree, statement, lines)]
        # In `const a = require("a"), b = a.f()`, the statement itself uses what it imports.
        is_exported = statement.parent is not None and statement.parent.kind == "export_statement"
        return [placement.above(self.tree, statement.parent if statement.parent and is_exported else statement, lines)]

    def _specifier(self, wanted: Import) -> str:
        written = statements.specifier_of(wanted)
        if not wanted.is_relative:
            return written
        home = self.names.home
        return modules.specifier_for(modules.path_from_root(written, home._replace(path=home.folder)), home)

    # Removing

    def is_kept(self, imported: Import) -> bool:
        holder = imported.statement.parent
        # It is exported, or is the body of an `if`, or the start of a `for`.
        is_part_of_more = holder is not None and not holder.is_a.sequence
        braces = statements.braces_of(imported)
        shapes_the_rest = braces is not None and statements.has_rest(braces)
        if is_part_of_more or shapes_the_rest or self._is_marked(imported) or self._parts_its_neighbours(imported):
            return True
        following = imported.statement.sibling(Direction.FORWARD)
        precedes_use_strict = following is not None and following.text.startswith(('"use strict"', "'use strict'"))
        if precedes_use_strict and not statements.is_hoisted(imported):
            return True
        return bool(self.names.mentions_in_text(imported.name)) or self._may_compile_jsx(imported)

    def _parts_its_neighbours(self, imported: Import) -> bool:
        """Whether `a()` above it and `[b] = c` below it would run together without its statement's semicolon."""
        statement = imported.statement
        following = statement.sibling(Direction.FORWARD)
        if following is None or following.text[0] not in "([`+-/<" or statements.has_detached_semicolon(statement):
            return False
        above = statement.sibling(Direction.BACKWARD)
        # Other imports may go with this one.
        while above is not None and above in self._statements and above.ends_in_semicolon:
            above = above.sibling(Direction.BACKWARD)
        if above is None or not above.is_item or above.kind in _CLOSED_KINDS:
            return False
        return not above.ends_in_semicolon

    @cached_property
    def _statements(self) -> set[Node]:
        return {imported.statement for imported in self.names.imports}

    def _is_marked(self, imported: Import) -> bool:
        """Whether a comment tells a linter that the import is unused on purpose."""
        if _MARK_TO_STAY.search(comments_on_line(imported.item, self.tree)):
            return True
        lines = self.tree.lines
        starts = (lines.span(node.start).start for node in (imported.statement, imported.item))
        above = (lines.span(start - 1).of(self.tree.text).strip() for start in starts if start > 0)
        return any(map(_marks_the_next_line, above))

    def _may_compile_jsx(self, imported: Import) -> bool:
        # React's fragments are compiled to `React.Fragment`.
        is_factory = imported.name in _JSX_FACTORIES and imported.meaning != ("react", "Fragment")
        return is_factory and self._has_jsx

    @cached_property
    def _has_jsx(self) -> bool:
        ends = (self.tree.at(found.start()) for found in _JSX_END.finditer(self.tree.text))
        return any(above.kind in _JSX_KINDS for end in ends for above in end.lineage())

    def before_removal(self, doomed: Sequence[Import]) -> list[Edit]:
        """An `export {}` takes the place of a TypeScript file's last import."""
        deleted = set(self.nodes_to_delete(doomed))
        hoisted = dict.fromkeys(one.statement for one in doomed if statements.is_hoisted(one))
        going = [statement for statement in hoisted if statement in deleted or statement.children[0] in deleted]
        if not going or not scripts.has_to_stay_a_module(self.names, set(going)):
            return []
        semicolon = ";" if going[-1].ends_in_semicolon else ""
        return [below(self.tree, going[-1], [f"export {{}}{semicolon}"])]

    def _parts_to_delete(self, statement: Node, going: Sequence[Import], is_all: bool) -> list[Node]:
        """Each item, or the braces, the declarator or the statement that has nothing else left in it."""
        parts = {imported.item for imported in going}
        while emptied := {part.parent for part in parts if part is not statement and _empties_its_parent(part, parts)}:
            parts = {part for part in parts if part.parent not in emptied}.union(filter(None, emptied))
        suppressions = [comment for part in parts for comment in self._suppressions_above(part)]
        if statement in parts and statements.has_detached_semicolon(statement):
            parts = {child for child in statement.children if child.kind not in (",", ";") and not child.is_a.comment}
        return sorted([*parts, *suppressions], key=lambda part: part.start)

    def _suppressions_above(self, part: Node) -> Iterator[Node]:
        """The comments such as `@ts-expect-error`, which would fall on the next line once a part's own is gone."""
        assert part.parent is not None
        lines = self.tree.lines
        rest_of_line = comments_on_line(part, self.tree).strip(" \t,")
        if rest_of_line and not rest_of_line.startswith("//"):
            return
        below = part
        for index in reversed(range(part.index)):
            comment = part.parent.children[index]
            is_on_the_line_above = lines.number(below.start) - lines.number(comment.end) == 1
            if not (comment.is_a.comment and is_on_the_line_above and _SUPPRESSION.match(comment.text)):
                return
            yield comment
            below = comment


def _is_required(imported: Import) -> bool:
    return not statements.is_hoisted(imported) or imported.item.kind == "import_require_clause"


def _marks_the_next_line(line: str) -> bool:
    is_for_next_line = "next-line" in line or "biome-ignore" in line
    return line.startswith(("//", "/*")) and is_for_next_line and _MARK_TO_STAY.search(line) is not None


def _empties_its_parent(part: Node, going: set[Node]) -> bool:
    """Whether a part's parent has nothing else that it is there for."""
    parent = part.parent
    assert parent is not None
    return parent.kind in ("import_statement", "variable_declarator") or going.issuperset(parent.items)
