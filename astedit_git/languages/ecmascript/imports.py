"""The imports of ES modules, and CommonJS's `require`."""

import re
from collections.abc import Sequence

from ...syntax import engine
from ...syntax.engine import SgNode, field_text
from ...syntax.node import Node
from ...syntax.tree import Tree
from ..imports import Binding, Imports, is_in_field

_VARIABLE_KINDS = (
    "identifier",
    "type_identifier",
    "shorthand_property_identifier",
    "shorthand_property_identifier_pattern",
)
#: By the kind of a name's parent, the field in which it is declared.
_DECLARED_IN = {
    "assignment_expression": "left",
    "assignment_pattern": "left",
    "object_assignment_pattern": "left",
    "for_in_statement": "left",
    "required_parameter": "pattern",
    "optional_parameter": "pattern",
    "arrow_function": "parameter",
    "catch_clause": "parameter",
    "pair_pattern": "value",
    "variable_declarator": "name",
    "function_declaration": "name",
    "function_expression": "name",
    "generator_function_declaration": "name",
    "class": "name",
    "class_declaration": "name",
    "abstract_class_declaration": "name",
    "enum_declaration": "name",
    "interface_declaration": "name",
    "type_alias_declaration": "name",
    "type_parameter": "name",
}
#: Parents that declare every name that is their child.
_DECLARING_KINDS = ("formal_parameters", "array_pattern", "object_pattern", "rest_pattern")
_COMMONJS_WORD = re.compile(r"\brequire(?=\()|\bmodule(?=\.exports)|\bexports(?=\.)")

#: A binding's member for the whole of an ES module, for its default export, and before a member that is only a type.
_NAMESPACE = "*"
_DEFAULT = "default"
_TYPE = "type "


class EcmascriptImports(Imports):
    are_hoisted = True
    separator = " "

    def bound_by(self, statement: SgNode) -> list[Binding]:
        if statement.kind() == "import_statement":
            return _bound_by_import(statement)
        declarators = (child for child in statement.named_children() if child.kind() == "variable_declarator")
        return [binding for declarator in declarators for binding in _bound_by_require(declarator)]

    def is_import(self, statement: Node) -> bool:
        return statement.kind in ("import_statement", "import_alias")

    def is_prologue(self, statement: Node) -> bool:
        """Whether it is a shebang, or a directive such as "use strict"."""
        if statement.kind == "expression_statement":
            return statement.items[0].kind in ("string", "template_string")
        return statement.kind == "hash_bang_line"

    def wants_gap_after(self, statement: Node) -> bool:
        return self.is_prologue(statement) and statement.kind != "hash_bang_line"

    def is_variable(self, node: Node) -> bool:
        if node.kind not in _VARIABLE_KINDS or node.parent is None:
            return False
        return not (node.parent.kind == "nested_type_identifier" and is_in_field(node, "name"))

    def is_declared(self, name: Node) -> bool:
        if name.parent is None:
            return False
        field = _DECLARED_IN.get(name.parent.kind)
        return name.parent.kind in _DECLARING_KINDS or (field is not None and is_in_field(name, field))

    def reduced_to(self, statement: str, bindings: Sequence[Binding]) -> str:
        if not statement.startswith("import"):
            members = _in_braces([_spelling(binding, ": ") for binding in bindings])
            return re.sub(r"(?s)\{.*\}", lambda _: members, statement)
        source = re.findall(r"""(?s)from\s*["'].*""", statement)[-1]
        return f"import {_clause(bindings)} {source}"


class JavascriptImports(EcmascriptImports):
    """Unlike TypeScript, JavaScript is not compiled to its module system, so a file cannot have both."""

    def obstacle(self, tree: Tree, statement: str) -> str:
        if statement.startswith("import") and _is_commonjs(tree):
            return "the file is a CommonJS module"
        return ""


def _is_commonjs(tree: Tree) -> bool:
    if any(node.kind in ("import_statement", "export_statement") for node in tree.root.items):
        return False
    return any(tree.locate(*word.span()).kind == "identifier" for word in _COMMONJS_WORD.finditer(tree.text))


def _bound_by_require(declarator: SgNode) -> list[Binding]:
    target = declarator.field("name")
    value = declarator.field("value")
    if target is None or value is None:
        return []
    call = engine.match_here(value, {"rule": {"pattern": "require($M)"}})
    if call is None:
        return []
    module = call["M"].text()[1:-1]
    if target.kind() == "identifier":
        return [Binding(target.text(), module)]
    return [
        Binding(field_text(part, "value") or part.text(), module, field_text(part, "key") or part.text())
        for part in target.named_children()
    ]


def _bound_by_import(statement: SgNode) -> list[Binding]:
    module = field_text(statement, "source")[1:-1]
    prefix = _type_prefix(statement)
    found = [] if prefix else [Binding("", module)]
    clauses = (child for child in statement.children() if child.kind() == "import_clause")
    for part in (part for clause in clauses for part in clause.named_children()):
        if part.kind() == "identifier":
            found.append(Binding(part.text(), module, prefix + _DEFAULT))
        elif part.kind() == "namespace_import":
            found.append(Binding(part.named_children()[-1].text(), module, prefix + _NAMESPACE))
        else:
            specifiers = (child for child in part.children() if child.kind() == "import_specifier")
            found += [_bound_by_specifier(specifier, module, prefix) for specifier in specifiers]
    return found


def _bound_by_specifier(specifier: SgNode, module: str, prefix: str) -> Binding:
    member = field_text(specifier, "name")
    return Binding(field_text(specifier, "alias") or member, module, (prefix or _type_prefix(specifier)) + member)


def _type_prefix(node: SgNode) -> str:
    return _TYPE if any(child.kind() == "type" for child in node.children()) else ""


def _clause(bindings: Sequence[Binding]) -> str:
    """What stands between `import` and `from`."""
    parts = []
    members = []
    for binding in bindings:
        if binding.member == _DEFAULT:
            parts.append(binding.name)
        elif binding.member == _NAMESPACE:
            parts.append(f"* as {binding.name}")
        else:
            members.append(_spelling(binding, " as "))
    if members:
        parts.append(_in_braces(members))
    return ", ".join(parts)


def _spelling(binding: Binding, before_alias: str) -> str:
    if binding.member.removeprefix(_TYPE) == binding.name:
        return binding.member
    return f"{binding.member}{before_alias}{binding.name}"


def _in_braces(members: Sequence[str]) -> str:
    return f"{{ {', '.join(members)} }}"
