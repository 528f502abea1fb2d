"""The names of a Python file."""

import re
from collections.abc import Iterator
from functools import cached_property

from ...syntax.node import Node
from ...text.edits import Span
from ..names import Binding, Form, Import, Meaning, Member, Names, field_of, is_in_field, steps_up
from . import modules, scopes
from .builtins import BUILTIN_NAMES
from .scopes import Part

_LOOP_KINDS = ("for_statement", "while_statement")
#: Functions that take a type, which may be quoted.
_TAKES_A_TYPE = re.compile(r"(\w+\.)?(cast|assert_type|TypeVar|NewType|NamedTuple|TypedDict|ForwardRef|TypeAliasType)")
_DOCTEST_LINE = re.compile(r"\s*(>>>|\.\.\.) ")
_TYPE_COMMENT = re.compile(r"#\s*type:(?!\s*ignore\b)")


class PythonNames(Names):
    variable_kinds = ("identifier",)
    builtins = BUILTIN_NAMES

    def _read_imports(self) -> Iterator[Import]:
        for word in self.words("import"):
            statement = self.tree.locate(*word).parent
            if statement is not None and statement.kind in scopes.IMPORT_KINDS:
                yield from self._imports_of(statement)

    def _imports_of(self, statement: Node) -> Iterator[Import]:
        keyword = next(child for child in statement.children if child.kind == "import")
        items = [item for item in statement.items if item.start > keyword.start]
        if statement.kind == "import_statement":
            yield from (self._module_import(statement, item) for item in items)
            return
        spelling = _compact(statement.source[statement.children[0].end : keyword.start])
        module = modules.resolved(spelling, self.home)
        is_relative = spelling.startswith(".")
        for item in items:
            if item.kind == "wildcard_import":
                yield Import("", module, module, Form.EVERYTHING, statement, item, is_relative)
            else:
                member, alias = _name_and_alias(item)
                yield Import(alias or member, (*module, member), module, Form.MEMBER, statement, item, is_relative)

    def _module_import(self, statement: Node, item: Node) -> Import:
        spelling, alias = _name_and_alias(item)
        module = modules.resolved(spelling, self.home)
        if alias:
            return Import(alias, module, module, Form.MODULE, statement, item)
        return Import(spelling.partition(".")[0], module[:1], module, Form.MODULE, statement, item)

    def is_use(self, name: Node) -> bool:
        return scopes.part_of(name) is Part.USE

    def _scope_declared_by(self, name: Node) -> Node | None:
        part = scopes.part_of(name)
        scope = scopes.scope_bound_in(name, part)
        if scope is None:
            return None
        gives_no_value = part is Part.DELETED or _is_only_annotated(name)
        if gives_no_value and scope.parent is None:
            return None
        return self._after_declarations(name.text, scope)

    def _scope_of_import(self, imported: Import) -> Node:
        return self._after_declarations(imported.name, next(scopes.scopes_around(imported.statement)))

    def _after_declarations(self, name: str, scope: Node) -> Node:
        """The scope that an assignment in this scope really binds the name in."""
        declaration = self._declarations(name).get(scope)
        if declaration is None:
            return scope
        if declaration.kind == "nonlocal_statement":
            for outer in scopes.scopes_around(scope):
                if outer.kind in scopes.FUNCTION_KINDS and outer in self._assigning_scopes(name):
                    return self._after_declarations(name, outer)
        return self.tree.root

    def _assigning_scopes(self, name: str) -> set[Node | None]:
        by_imports = {next(scopes.scopes_around(one.statement)) for one in self.imports if one.name == name}
        return by_imports | {scopes.scope_bound_in(node, scopes.part_of(node)) for node in self.occurrences(name)}

    def _declarations(self, name: str) -> dict[Node, Node]:
        """By scope, the `global` or `nonlocal` statement for a name."""
        return self._all_declarations.get(name, {})

    @cached_property
    def _all_declarations(self) -> dict[str, dict[Node, Node]]:
        found: dict[str, dict[Node, Node]] = {}
        for word in (*self.words("global"), *self.words("nonlocal")):
            keyword = self.tree.locate(*word)
            statement = keyword.parent
            if statement is not None and not keyword.is_named and keyword.span == word:
                for name in statement.items:
                    found.setdefault(name.text, {})[next(scopes.scopes_around(statement))] = statement
        return found

    def lookup(self, name: str, at: Node) -> list[Binding]:
        by_scope = self.bindings(name)
        at_the_top = by_scope.get(self.tree.root, [])
        if by_scope.keys() <= {self.tree.root}:
            return at_the_top
        for scope in scopes.visible_scopes(at):
            declaration = self._declarations(name).get(scope)
            if declaration is not None and declaration.kind == "global_statement":
                break
            if scope not in by_scope:
                continue
            # A class body runs from top to bottom, and finds among the globals what it has not bound yet.
            if scope.kind == scopes.CLASS_KIND and _runs_before(at, by_scope[scope], scope):
                break
            return by_scope[scope]
        return at_the_top

    def member_after(self, node: Node) -> Member | None:
        parent = node.parent
        if parent is None:
            return None
        if parent.kind == "list_splat":
            # The grammar may read `*a.b` as `(*a).b`.
            return self.member_after(parent)
        if parent.kind == "attribute" and node.index == 0:
            return Member(parent, parent.children[-1].text)
        if parent.kind == "dotted_name" and node.index + 2 < len(parent.children):
            # The value in `case a.b.c` is one flat node, so only all of it can be matched.
            following = parent.children[node.index + 2]
            return Member(parent if following is parent.children[-1] else following, following.text)
        return None

    def _can_replace(self, node: Node) -> bool:
        is_part_of_a_dotted_name = node.parent is not None and node.parent.kind == "dotted_name" and node.index > 0
        return not is_part_of_a_dotted_name

    def may_be_overridden(self, name: str, at: Node, meaning: Meaning | None) -> bool:
        stars = [imported for imported in self.imports if imported.form is Form.EVERYTHING]
        if meaning is None or not stars:
            return bool(stars)
        bindings = self.lookup(name, at)
        if bindings[0].scope.parent is not None:
            return False
        last_bound = max(binding.node.start for binding in bindings)
        return any(star.statement.start > last_bound and (*star.module, name) != meaning for star in stars)

    def _may_be_misplaced(self, imported: Import, members: Meaning, meaning: Meaning) -> bool:
        spelt = (*imported.meaning, *members)
        return imported.is_relative and len(meaning) >= 2 and spelt[-2:] == meaning[-2:]

    def mentions_in_text(self, name: str) -> list[Span]:
        text = self.tree.text
        not_members = (word for word in self.words(name) if text[word.start - 1 : word.start] != ".")
        return [word for word in not_members if self._is_code_in_text(word)]

    def _is_code_in_text(self, word: Span) -> bool:
        node = self.tree.locate(*word)
        if node.is_a.comment:
            return _TYPE_COMMENT.search(self.tree.text, node.start, word.start) is not None
        if not node.is_quoted:
            return False
        if _DOCTEST_LINE.match(self.tree.text, max(node.start, self.tree.lines.span(word.start).start)):
            return True
        string = next(above for above in node.lineage() if not above.is_in_string)
        return _is_a_quoted_type(string) or _is_in_dunder_all(string)


def _compact(text: str) -> str:
    return re.sub(r"[\s\\]", "", text)


def _name_and_alias(item: Node) -> tuple[str, str]:
    if item.kind == "aliased_import":
        return _compact(item.children[0].text), item.children[-1].text
    return _compact(item.text), ""


def _is_only_annotated(name: Node) -> bool:
    parent = name.parent
    return parent is not None and parent.kind == "assignment" and parent.sg.field("right") is None


def _runs_before(use: Node, bindings: list[Binding], scope: Node) -> bool:
    """Whether a use in a class body is sure to run before any of the class's bindings of its name."""
    for above in use.lineage():
        # An annotation may be evaluated long after the body, and type checkers read it so.
        if above.kind in _LOOP_KINDS or above.kind == "type":
            return False
        if above is scope:
            break
    return all(use.start < _takes_effect_at(binding.node) for binding in bindings)


def _takes_effect_at(name: Node) -> int:
    """An assignment or a definition binds its name only when the rest of it has been evaluated."""
    parent = name.parent
    if parent is not None and parent.kind in ("assignment", "function_definition", scopes.CLASS_KIND):
        return parent.end
    return name.start


def _is_a_quoted_type(string: Node) -> bool:
    """Whether a string stands in an annotation, an alias, the brackets of a generic type or a call such as `cast`."""
    for parent, child in steps_up(string):
        if parent.kind in ("subscript", "generic_type"):
            generic = parent.children[0].text.rpartition(".")[2]
            is_metadata = generic == "Annotated" and string.start > _first_argument_end(parent)
            if generic == "Literal" or is_metadata:
                return False
            if parent.kind == "generic_type" or generic[:1].isupper() or generic in BUILTIN_NAMES:
                return True
        elif parent.kind == "call":
            return _TAKES_A_TYPE.fullmatch(parent.children[0].text) is not None
        elif parent.kind == "assignment":
            annotation = field_of(parent, "type")
            return annotation is not None and (child is annotation or annotation.text.endswith("TypeAlias"))
        elif parent.kind == "type_alias_statement" or (
            child.kind == "type" and is_in_field(child, "type", "return_type")
        ):
            return True
        elif parent.is_a.statement or parent.is_a.sequence:
            break
    return False


def _first_argument_end(generic: Node) -> int:
    if generic.kind == "generic_type":
        return generic.children[-1].items[0].end
    return generic.items[1].end


def _is_in_dunder_all(string: Node) -> bool:
    statement = string.enclosing_statement()
    return statement.source.startswith("__all__", statement.start)
