"""The strings and comments that Python or its tools read as code: quoted types, `__all__`, doctests and the like."""

import re

from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Span
from ..names import field_of, is_in_field, steps_up
from . import scopes
from .builtins import BUILTIN_NAMES

#: Functions that take code or a type in a string.
_TAKES_CODE = re.compile(
    r"(\w+\.)?(cast|assert_type|TypeVar|ParamSpec|TypeVarTuple|NewType|NamedTuple|TypedDict|ForwardRef|TypeAliasType)"
    r"|eval|exec"
)
_LOWER_CASE_GENERICS = BUILTIN_NAMES | {"defaultdict", "deque", "ndarray"}
_DOCTEST_LINE = re.compile(r"\s*(>>>|\.\.\.) ")
_TYPE_COMMENT = re.compile(r"#\s*type:(?!\s*ignore\b)")


def is_a_use(word: Span, tree: Tree) -> bool:
    """Whether a word in a string or a comment uses a variable of that name."""
    if tree.text.endswith(".", 0, word.start):
        return False
    node = tree.locate(*word)
    if node.is_a.comment:
        return _TYPE_COMMENT.search(tree.text, node.start, word.start) is not None
    if not node.is_quoted:
        return False
    if _DOCTEST_LINE.match(tree.text, max(node.start, tree.lines.span(word.start).start)):
        return True
    string = next(above for above in node.lineage() if not above.is_in_string)
    return _is_code(string) or _is_in_dunder_all(string)


def _is_code(string: Node) -> bool:
    """Whether a string stands in an annotation, an alias, the brackets of a generic type or a call such as `cast`."""
    for parent, child in steps_up(string):
        if parent.kind in ("subscript", "generic_type"):
            generic = parent.children[0].text.rpartition(".")[2]
            is_metadata = generic == "Annotated" and string.start > _first_argument_end(parent)
            if generic == "Literal" or is_metadata:
                return False
            if parent.kind == "generic_type" or _looks_generic(generic):
                return True
        elif parent.kind == "call":
            return _TAKES_CODE.fullmatch(parent.children[0].text) is not None
        elif parent.kind == "assignment":
            annotation = field_of(parent, "type")
            return annotation is not None and (child is annotation or "TypeAlias" in annotation.text)
        elif parent.kind == "type_alias_statement":
            return scopes.is_type_alias(parent)
        elif child.kind == "type" and (parent.kind == "constrained_type" or is_in_field(child, "type", "return_type")):
            return True
        elif parent.is_a.statement or parent.is_a.sequence:
            break
    return False


def _looks_generic(name: str) -> bool:
    is_a_constant = name.isupper() and len(name) > 2
    return name in _LOWER_CASE_GENERICS or (name.lstrip("_")[:1].isupper() and not is_a_constant)


def _first_argument_end(generic: Node) -> int:
    if generic.kind == "generic_type":
        return generic.children[-1].items[0].end
    return generic.items[1].end


def _is_in_dunder_all(string: Node) -> bool:
    statement = string.enclosing_statement()
    return statement.source.startswith("__all__", statement.start)
