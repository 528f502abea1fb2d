"""Reads the imports out of `import` statements and calls of `require`.

A default import, a namespace import and a `require` of one module all have the module as their meaning.
"""

from collections.abc import Iterator, Sequence

from ...syntax.node import Direction, Node
from ..base import Home
from ..names import Form, Import, Meaning, field_of
from . import modules, scopes


def imports_of(statement: Node, home: Home) -> Iterator[Import]:
    """What an `import` statement imports."""
    specifier = _specifier_of_statement(statement)
    if specifier is None:
        return
    module = modules.resolved(specifier, home)
    is_relative = modules.is_relative(specifier)
    for item, name, form in _items_of(statement) or [(statement, "", Form.NOTHING)]:
        meaning = (*module, exported_name(item)) if form is Form.MEMBER else module
        is_type_only = _says_type(statement) or _says_type(item)
        yield Import(name, meaning, module, form, statement, item, is_relative, is_type_only)


def _items_of(statement: Node) -> list[tuple[Node, str, Form]]:
    """Each item of an `import` statement, with the name that it binds."""
    clause = statement.items[0]
    if clause.kind == "import_require_clause":
        return [(clause, clause.items[0].text, Form.MODULE)]
    found = []
    for part in clause.items if clause.kind == "import_clause" else ():
        if part.kind == "identifier":
            found.append((part, part.text, Form.DEFAULT))
        elif part.kind == "namespace_import" and part.items:
            found.append((part, part.items[-1].text, Form.MODULE))
        elif part.kind == "named_imports":
            for item in part.items:
                form = Form.DEFAULT if exported_name(item) == "default" else Form.MEMBER
                found.append((item, (field_of(item, "alias") or field_of(item, "name") or item).text, form))
    return found


def exported_name(specifier: Node) -> str:
    """The `a` of `{ a as b }`."""
    return (field_of(specifier, "name") or specifier).text.strip("\"'")


def required_by(call: Node, home: Home) -> Iterator[Import]:
    """What `const a = require("m")`, `const {b} = require("m")` or `const c = require("m").c` imports."""
    specifier = specifier_in(call) or ""
    module = modules.resolved(specifier, home)
    is_relative = modules.is_relative(specifier)
    value = call
    meaning = module
    while value.parent is not None and value.parent.kind == "member_expression":
        value = value.parent
        meaning = with_member(meaning, value.children[-1].text)
    owner = value.parent
    if owner is None or owner.parent is None:
        return
    if owner.kind == "expression_statement" and value is call:
        yield Import("", module, module, Form.NOTHING, owner, owner, is_relative)
    elif owner.kind == "variable_declarator" and owner.parent.parent is not None:
        for item, name, taken in _variables_of(owner, meaning):
            form = Form.MODULE if taken == module else Form.MEMBER
            yield Import(name, taken, module, form, owner.parent, item, is_relative)


def _variables_of(declarator: Node, meaning: Meaning) -> Iterator[tuple[Node, str, Meaning]]:
    """Each item of a declarator that is sure to hold its value or a member of that, with its name and meaning."""
    target = declarator.children[0]
    if target.kind == "identifier":
        yield declarator, target.text, meaning
    for item in target.items if target.kind == "object_pattern" else ():
        key = key_of(item)
        variable = item.children[-1] if item.kind == "pair_pattern" else item
        if key is not None and variable.kind in ("identifier", "shorthand_property_identifier_pattern"):
            yield item, variable.text, with_member(meaning, key)


def with_member(meaning: Meaning, member: str) -> Meaning:
    is_default_export = member == "default" and len(meaning) == 1
    return meaning if is_default_export else (*meaning, member)


def key_of(item: Node) -> str | None:
    """The property that an item of an object pattern reads; None for a computed one and for the rest."""
    key = item.children[0] if item.kind in ("pair_pattern", "object_assignment_pattern") else item
    if key.kind in ("property_identifier", "shorthand_property_identifier_pattern"):
        return key.text
    return string_value(key)


def calls_of_require(names: Sequence[Node]) -> list[Node]:
    """The calls `require("module")` among the occurrences of that name, unless it is the file's own function."""
    hiding = {scopes.scope_declared_by(name) for name in names if not _declares_the_loader(name)}
    calls = (name.parent for name in names if name.index == 0 and hiding.isdisjoint(name.lineage()))
    return [call for call in calls if call is not None and specifier_in(call) is not None]


def _declares_the_loader(name: Node) -> bool:
    """Whether a declaration of `require` is a `declare`, the result of `createRequire`, or AMD's parameter."""
    if any(above.kind == "ambient_declaration" for above in name.lineage()):
        return True
    if name.parent is not None and name.parent.kind == "variable_declarator":
        return "createRequire(" in name.parent.text
    scope = scopes.scope_declared_by(name)
    if scope is None or scope.parent is None or scope.parent.kind != "arguments":
        return False
    call = scope.parent.parent
    return call is not None and call.children[0].text == "define"


def specifier_in(call: Node) -> str | None:
    """The `m` of `require("m")` or `import("m")`."""
    if call.kind != "call_expression":
        return None
    arguments = call.children[-1]
    if arguments.kind != "arguments" or len(arguments.items) != 1:
        return None
    return string_value(arguments.items[0])


def string_value(node: Node) -> str | None:
    """What a string says; None for other nodes, and for a template with code in it."""
    is_plain_template = node.kind == "template_string" and "${" not in node.text
    return node.text[1:-1] if node.kind == "string" or is_plain_template else None


def specifier_of(imported: Import) -> str:
    """The module as an import spells it."""
    if is_hoisted(imported):
        return _specifier_of_statement(imported.statement) or ""
    call = loader_of(imported).items[-1]
    while call.kind == "member_expression":
        call = call.children[0]
    return specifier_in(call) or ""


def loader_of(imported: Import) -> Node:
    """The statement or the declarator that loads an import's module."""
    above = imported.item.lineage()
    return next(node for node in above if node.kind == "variable_declarator" or node is imported.statement)


def _specifier_of_statement(statement: Node) -> str | None:
    has_require = bool(statement.items) and statement.items[0].kind == "import_require_clause"
    source = field_of(statement.items[0] if has_require else statement, "source")
    return None if source is None else string_value(source)


def is_hoisted(imported: Import) -> bool:
    """Whether it is an `import` statement, and not a call of `require`."""
    return imported.statement.kind == "import_statement"


def is_type_statement(imported: Import) -> bool:
    """Whether it stands in an `import type`. That of `import { type A }` does not."""
    return imported.is_type_only and not _says_type(imported.item)


def has_detached_semicolon(statement: Node) -> bool:
    """Whether its semicolon starts a later line, and so is there for the code that follows, as in `;[a] = b`."""
    last = statement.children[-1]
    code = last.sibling(Direction.BACKWARD) if last.kind == ";" else None
    return code is not None and "\n" in statement.source[code.end : last.start]


def braces_of(imported: Import) -> Node | None:
    parent = imported.item.parent
    return parent if parent is not None and parent.kind in ("named_imports", "object_pattern") else None


def has_rest(braces: Node) -> bool:
    """Whether they end in `...rest`, whose value depends on which other items they have."""
    return any(item.kind == "rest_pattern" for item in braces.items)


def _says_type(node: Node) -> bool:
    return any(child.kind == "type" for child in node.children)
