"""Who owns Python's `await`, `yield`, `return`, `break` and `super()`."""

from collections.abc import Iterator

from ...syntax.node import Direction, Node
from ..control import Control, Keyword

_FUNCTION_KINDS = ("function_definition", "lambda")
_CLASS_KINDS = ("class_definition",)
_LOOP_KINDS = ("for_statement", "while_statement")
_COMPREHENSION_KINDS = ("list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression")
#: An `await` in a generator expression makes that an async generator.
_AWAITING_KINDS = (*_FUNCTION_KINDS, "generator_expression")


class PythonControl(Control):
    def is_keyword(self, token: Node) -> bool:
        following = token.sibling(Direction.FORWARD)
        if token.text == "super":
            # Without arguments it reads the first parameter of the function that it stands in.
            return following is not None and following.is_a.arguments and not following.items
        if token.text == "async":
            return following is not None and following.kind in ("for", "with")
        return super().is_keyword(token)

    def stops(self, token: Node) -> Iterator[Node]:
        return (stop for stop in super().stops(token) if not is_evaluated_first(token, stop))

    def governs(self, owner: Node, child: Node) -> bool:
        return owner.kind in _COMPREHENSION_KINDS or owner.sg.field("body") == child.sg

    def lack(self, token: Node, path: str) -> str:
        owner = self.owner_of(token)
        if token.text == "super":
            return "" if owner is not None and _is_a_method(owner) else "a method's own code"
        if token.text == "yield" and owner is not None and owner.kind == "lambda":
            return "a function, in a lambda that it would make a generator"
        if token.text not in ("await", "async"):
            return super().lack(token, path)
        if owner is not None and _is_async(owner):
            return ""
        if owner is not None and owner.kind == "generator_expression":
            return "an async function, in a generator that it would make async"
        return "an async function"


def _is_a_method(owner: Node) -> bool:
    around = (above.kind for above in owner.lineage() if above.kind in (*_FUNCTION_KINDS, *_CLASS_KINDS))
    return owner.kind == "function_definition" and list(around)[1:2] == list(_CLASS_KINDS)


def _is_async(owner: Node) -> bool:
    clauses = (child for child in owner.children if child.kind == "for_in_clause")
    return any(node.children[0].kind == "async" for node in (owner, *clauses))


def is_evaluated_first(node: Node, comprehension: Node) -> bool:
    """Whether a node is in the first iterable of a comprehension, which runs once and outside of it."""
    if comprehension.kind not in _COMPREHENSION_KINDS:
        return False
    clause = next((child for child in comprehension.children if child.kind == "for_in_clause"), None)
    return clause is not None and clause.items[-1].span.covers(node.span)


CONTROL = PythonControl(
    [
        Keyword("await", _AWAITING_KINDS, _CLASS_KINDS),
        Keyword("async", _AWAITING_KINDS, _CLASS_KINDS),
        Keyword("yield", _FUNCTION_KINDS, (*_CLASS_KINDS, *_COMPREHENSION_KINDS)),
        Keyword("return", _FUNCTION_KINDS, _CLASS_KINDS),
        Keyword("break", _LOOP_KINDS, (*_FUNCTION_KINDS, *_CLASS_KINDS)),
        Keyword("continue", _LOOP_KINDS, (*_FUNCTION_KINDS, *_CLASS_KINDS)),
        Keyword("super", (*_FUNCTION_KINDS, *_COMPREHENSION_KINDS)),
    ]
)
