"""Adds the imports that a fix needs, and notices when their names are taken."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property

from ..rules.imports import Binding, bindings, bound_by
from .import_places import insertion, leading_statements
from .site import Capture, Change, Site
from .tree import Node, Tree

_NAMES = re.compile(r"(type_)?identifier|shorthand_property_identifier(_pattern)?")
#: Parent kind and field in which a name belongs to something else, and so is no variable.
_NOT_VARIABLES = {
    "attribute": "attribute", "keyword_argument": "name", "nested_type_identifier": "name",
}  # fmt: skip
#: Parent kinds that bind a name, with the field that holds it, or None for any child.
_BINDERS = {
    **dict.fromkeys(("assignment", "augmented_assignment", "for_statement", "for_in_clause"), "left"),
    **dict.fromkeys(("assignment_expression", "assignment_pattern", "for_in_statement"), "left"),
    **dict.fromkeys(("required_parameter", "optional_parameter"), "pattern"),
    **dict.fromkeys(("arrow_function", "catch_clause"), "parameter"),
    "object_assignment_pattern": "left",
    "pair_pattern": "value",
    **dict.fromkeys((
        "parameters", "lambda_parameters", "typed_parameter", "formal_parameters", "pattern_list", "tuple_pattern",
        "list_pattern", "list_splat_pattern", "dictionary_splat_pattern", "as_pattern_target", "array_pattern",
        "object_pattern", "rest_pattern", "delete_statement",
    )),
}  # fmt: skip
_NAMED_BY = re.compile(
    r".*(_definition|_declaration|_declarator|_parameter)|named_expression|function_expression|class"
)


class Importer:
    def __init__(self, tree: Tree, sites: Sequence[Site], embedded: bool) -> None:
        self._tree = tree
        self._sites = sites
        self._embedded = embedded
        self._claimed: dict[str, Binding] = {}
        self._verdicts: dict[tuple[str, ...], str] = {}

    def clash(self, site: Site) -> str:
        """What stands in the way of the site's imports, if anything."""
        statements = site.matcher.rule.imports
        if statements not in self._verdicts:
            self._verdicts[statements] = next(filter(None, map(self._clash, statements)), "")
        return self._verdicts[statements]

    def changes(self, rewritten: Tree, done: Sequence[Site]) -> list[Change]:
        first_use: dict[str, int] = {}
        for site in done:
            for statement in site.matcher.rule.imports:
                first_use.setdefault(statement, site.span[0])
        if not first_use:
            return []
        language = rewritten.language
        leading = leading_statements(rewritten)
        have = {binding for node in leading for binding in bound_by(node.sg, language)}
        kept = {binding for node in rewritten.root.items for binding in bound_by(node.sg, language)}
        changes = []
        for statement, offset in first_use.items():
            wanted = bindings(statement, language) or ()
            # A Python import takes effect only from its own line on.
            earlier = (node for node in self._tree.root.items if language != "python" or node.end <= offset)
            present = have | ({b for node in earlier for b in bound_by(node.sg, language)} & kept)
            if missing := [binding for binding in wanted if binding not in present]:
                have |= set(missing)
                line = statement if _named(missing) == _named(wanted) else _only(statement, missing, language)
                changes.append(insertion(rewritten, leading, line, missing[0].module))
        return sorted(changes, key=lambda change: change.start)

    def _clash(self, statement: str) -> str:
        tree = self._tree
        if self._embedded:
            return "the code is embedded in another language"
        if tree.language != "python" and statement.startswith("import") and self._is_commonjs:
            return "the file is a CommonJS module"
        for binding in _named(bindings(statement, tree.language) or ()):
            if self._claimed.setdefault(binding.name, binding) != binding or self._is_taken(binding):
                return f"'{binding.name}' already means something else here"
        return ""

    @cached_property
    def _is_commonjs(self) -> bool:
        tree = self._tree
        if tree.language != "javascript" or any(
            n.kind in ("import_statement", "export_statement") for n in tree.root.items
        ):
            return False
        marks = re.finditer(r"\brequire(?=\()|\bmodule(?=\.exports)|\bexports(?=\.)", tree.text)
        return any(tree.locate(*mark.span()).kind == "identifier" for mark in marks)

    def _is_taken(self, binding: Binding) -> bool:
        tree = self._tree
        imported = used = False
        for found in re.finditer(rf"(?<![\w$]){re.escape(binding.name)}(?![\w$])", tree.text):
            node = tree.locate(*found.span())
            if not _NAMES.fullmatch(node.kind) or _in_field(node, _NOT_VARIABLES):
                continue
            statement = node.enclosing_statement()
            same_name = [b for b in bound_by(statement.sg, tree.language) if b.name == binding.name]
            if binding in same_name:
                imported = True
            elif self._is_replaced(node) or ("import" in statement.kind and not same_name):
                continue
            elif same_name or _binds(node):
                return True
            else:
                used = True
        return used and not imported

    @cached_property
    def _starts(self) -> list[int]:
        return [site.span[0] for site in self._sites]

    def _is_replaced(self, node: Node) -> bool:
        index = bisect_right(self._starts, node.start) - 1
        if index < 0 or node.end > self._sites[index].span[1]:
            return False
        captures = (value for value in self._sites[index].values.values() if isinstance(value, Capture))
        return not any(capture.start <= node.start < capture.end for capture in captures)


def _named(found: Sequence[Binding]) -> list[Binding]:
    return [binding for binding in found if binding.name]


def _in_field(node: Node, fields: dict[str, str] | dict[str, str | None]) -> bool:
    if node.parent is None or node.parent.kind not in fields:
        return False
    field = fields[node.parent.kind]
    return field is None or ((child := node.parent.sg.field(field)) is not None and child == node.sg)


def _binds(node: Node) -> bool:
    parent = node.parent
    if parent is None or not _NAMED_BY.fullmatch(parent.kind) or parent.kind in _BINDERS:
        return _in_field(node, _BINDERS)
    # A method's name belongs to its class.
    is_method = any(above.kind == "class_definition" for above in list(parent.lineage())[2:3])
    return _in_field(node, {parent.kind: "name"}) and not is_method


def _only(statement: str, missing: Sequence[Binding], language: str) -> str:
    """The statement without the names that the file already imports."""
    if not (named := _named(missing)):
        return statement

    def spelt(binding: Binding, source: str, joiner: str = " as ") -> str:
        return source if source.removeprefix("type ") == binding.name else f"{source}{joiner}{binding.name}"

    if language == "python":
        head = f"from {named[0].module} import" if named[0].member else "import"
        return f"{head} {', '.join(spelt(b, b.member or b.module) for b in named)}"
    if not statement.startswith("import"):
        return re.sub(
            r"\{.*\}",
            lambda _: f"{{ {', '.join(spelt(b, b.member, ': ') for b in named)} }}",
            statement,
            flags=re.S,
        )
    whole = [b.name if b.member == "default" else f"* as {b.name}" for b in named if b.member in ("default", "*")]
    members = [spelt(b, b.member) for b in named if b.member not in ("default", "*")]
    clause = ", ".join([*whole, *([f"{{ {', '.join(members)} }}"] if members else [])])
    source = re.findall(r"""(?s)from\s*["'].*""", statement)[-1]
    return f"import {clause} {source}"
