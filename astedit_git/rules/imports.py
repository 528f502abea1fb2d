"""What an import statement binds, in Python, JavaScript and TypeScript."""

from functools import cache
from typing import NamedTuple

from ast_grep_py import SgNode

from ..syntax import engine

ECMASCRIPT = ("javascript", "typescript", "tsx")


class Binding(NamedTuple):
    """`name` stands for `member` of `module`; no member means the module itself."""

    name: str
    module: str
    member: str = ""


@cache
def bindings(statement: str, language: str) -> tuple[Binding, ...] | None:
    """None unless the text is exactly one import statement."""
    if language != "python" and language not in ECMASCRIPT:
        return None
    root = engine.parse(statement, language)
    if len(root.children()) != 1 or engine.find_all(root, {"rule": {"any": [{"kind": "ERROR"}, {"regex": "^$"}]}}):
        return None
    return tuple(bound_by(root.children()[0], language)) or None


def bound_by(statement: SgNode, language: str) -> list[Binding]:
    return _python(statement) if language == "python" else _ecmascript(statement)


def _text(node: SgNode, field: str) -> str:
    child = node.field(field)
    return child.text() if child else ""


def _python(statement: SgNode) -> list[Binding]:
    kind = statement.kind()
    if kind not in ("import_statement", "import_from_statement", "future_import_statement"):
        return []
    module = "__future__" if kind == "future_import_statement" else _text(statement, "module_name")
    found = []
    for item in statement.field_children("name"):
        alias = _text(item, "alias")
        name = _text(item, "name") if alias else item.text()
        if module:
            found.append(Binding(alias or name, module, name))
        elif alias:
            found.append(Binding(alias, name))
        else:
            # `import a.b` binds `a`, and also has to load `a.b`, which the nameless binding stands for.
            top = name.partition(".")[0]
            found += [Binding(top, top), *([Binding("", name)] if top != name else [])]
    return found


def _ecmascript(statement: SgNode) -> list[Binding]:
    if statement.kind() == "import_statement":
        return _es_module(statement)
    found = []
    for declarator in statement.named_children():
        name, value = declarator.field("name"), declarator.field("value")
        call = value and engine.match_here(value, {"rule": {"pattern": "require($M)"}})
        if declarator.kind() != "variable_declarator" or not name or not call:
            continue
        module = call["M"].text()[1:-1]
        if name.kind() == "identifier":
            found.append(Binding(name.text(), module))
        for part in name.named_children():
            found.append(Binding(_text(part, "value") or part.text(), module, _text(part, "key") or part.text()))
    return found


def _es_module(statement: SgNode) -> list[Binding]:
    module = _text(statement, "source")[1:-1]

    def typed(node: SgNode) -> str:
        return "type " if any(child.kind() == "type" for child in node.children()) else ""

    found = [Binding("", module)] if not typed(statement) else []
    for clause in (child for child in statement.children() if child.kind() == "import_clause"):
        for part in clause.named_children():
            if part.kind() == "identifier":
                found.append(Binding(part.text(), module, typed(statement) + "default"))
            elif part.kind() == "namespace_import":
                found.append(Binding(part.named_children()[-1].text(), module, typed(statement) + "*"))
            else:
                for item in (child for child in part.children() if child.kind() == "import_specifier"):
                    member = (typed(statement) or typed(item)) + _text(item, "name")
                    found.append(Binding(_text(item, "alias") or _text(item, "name"), module, member))
    return found
