"""What JavaScript refuses about a name: a second `let`, an assignment to a `const`, a use ahead of either."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import takewhile

from ...syntax.node import Node
from ..names import Binding, Clash, Names, field_of, steps_up
from . import scopes, statements

_DEFERRING_KINDS = (*scopes.FUNCTION_KINDS, "class_body", "export_clause", "type_query")


class _Sort(Enum):
    """How a name is declared."""

    #: `var`, or a parameter. These may be repeated.
    VAR = auto()
    FUNCTION = auto()
    #: `let`, a class or an import.
    LET = auto()
    CONST = auto()
    #: The head of a function without a body.
    OVERLOAD = auto()
    #: A type or a namespace, which TypeScript merges.
    OTHER = auto()


def clashes(name: str, names: Names) -> Iterator[Clash]:
    by_scope = names.bindings(name)
    for bindings in by_scope.values():
        yield from _within_a_scope(bindings)
        for binding in bindings:
            for other in _in_the_way(binding, by_scope):
                yield Clash.declared_twice(other.node, binding.node)
    for node in names.occurrences(name):
        if names.is_use(node) or names.is_assigned(node):
            for binding in names.declarations_seen(name, node)[:1]:
                yield from _of_a_use(node, binding, names)


def _sort_of(binding: Binding) -> _Sort:
    if binding.imported and statements.is_hoisted(binding.imported):
        return _Sort.OTHER if binding.imported.is_type_only else _Sort.LET
    owner = binding.imported.statement if binding.imported else scopes.whole_target(binding.node).parent
    if owner is not None and owner.kind == "variable_declarator":
        owner = owner.parent
    if owner is None:
        return _Sort.OTHER
    if owner.kind in ("lexical_declaration", "for_in_statement"):
        keyword = owner.sg.field("kind")
        return {"const": _Sort.CONST, "let": _Sort.LET}.get(keyword.text() if keyword else "", _Sort.VAR)
    if owner.kind in ("function_declaration", "generator_function_declaration"):
        return _Sort.FUNCTION
    if owner.kind == "function_signature":
        return _Sort.OVERLOAD
    if owner.kind in ("class_declaration", "abstract_class_declaration"):
        return _Sort.LET
    is_a_variable = owner.kind in ("variable_declaration", "formal_parameters", "arrow_function", "catch_clause")
    return _Sort.VAR if is_a_variable else _Sort.OTHER


def _is_lexical(binding: Binding) -> bool:
    return _sort_of(binding) in (_Sort.LET, _Sort.CONST)


def _within_a_scope(bindings: Sequence[Binding]) -> Iterator[Clash]:
    values = [binding for binding in bindings if _sort_of(binding) is not _Sort.OTHER]
    are_parameters = bindings[0].scope.is_a.function and bindings[0].scope.sg.field("name") != bindings[0].node.sg
    functions = [binding for binding in values if _sort_of(binding) is _Sort.FUNCTION]
    rivals = values if are_parameters or any(map(_is_lexical, values)) else functions
    for later in rivals[1:]:
        yield Clash.declared_twice(rivals[0].node, later.node)


def _in_the_way(binding: Binding, by_scope: Mapping[Node, Sequence[Binding]]) -> Iterator[Binding]:
    """The parameter that a `let` in a body repeats, and any `let` that a `var` is hoisted past."""
    scope = binding.scope
    head = scope.parent
    if _is_lexical(binding) and head is not None and (head.is_a.function or head.kind == "catch_clause"):
        yield from (other for other in by_scope.get(head, ()) if _sort_of(other) is _Sort.VAR)
    if _sort_of(binding) is _Sort.VAR:
        for block in takewhile(lambda above: above is not scope, binding.node.lineage()):
            yield from filter(_is_lexical, by_scope.get(block, ()))


def _of_a_use(use: Node, binding: Binding, names: Names) -> Iterator[Clash]:
    if _sort_of(binding) is _Sort.CONST and names.is_assigned(use):
        yield Clash(binding.node, use, "assigned although it is a constant")
    if _is_constructed(use) and _is_an_arrow(binding):
        yield Clash(binding.node, use, "used as a class although it is an arrow function")
    is_hoisted = not _is_lexical(binding) or (binding.imported and statements.is_hoisted(binding.imported))
    if not is_hoisted and scopes.space_wanted_at(use) & scopes.Space.VALUE and _may_run_before(use, binding, names):
        yield Clash(binding.node, use, "used before it is declared")


def _is_constructed(use: Node) -> bool:
    assert use.parent is not None
    return use.parent.kind == "new_expression" or (use.index == 0 and use.parent.children[-1].text == "prototype")


def _is_an_arrow(binding: Binding) -> bool:
    declarator = binding.node.parent
    is_declared_alone = declarator is not None and declarator.kind == "variable_declarator"
    return declarator is not None and is_declared_alone and declarator.children[-1].kind == "arrow_function"


def _may_run_before(use: Node, binding: Binding, names: Names) -> bool:
    """Whether a use can run before a declaration has: by itself, or in a function that is called by then."""
    deferring = _deferring(use, binding.scope)
    if not deferring:
        return _stands_before(use, binding)
    function = deferring[-1]
    if _is_called_or_passed(function):
        return _stands_before(use, binding)
    name = field_of(function, "name") if function.kind == "function_declaration" else None
    callees = (one for one in names.occurrences(name.text) if _is_called(one)) if name else ()
    earlier = takewhile(lambda callee: callee.start < binding.node.start, callees)
    return any(binding.scope.span.covers(one.span) and not _deferring(one, binding.scope) for one in earlier)


def _is_called_or_passed(function: Node) -> bool:
    holder = next(parent for parent, _ in steps_up(function) if parent.kind != "parenthesized_expression")
    return holder.is_a.arguments or holder.is_a.link


def _is_called(name: Node) -> bool:
    return name.index == 0 and name.parent is not None and name.parent.kind == "call_expression"


def _deferring(use: Node, scope: Node) -> list[Node]:
    between = takewhile(lambda above: above is not scope, use.lineage())
    return [above for above in between if above.kind in _DEFERRING_KINDS]


def _stands_before(use: Node, binding: Binding) -> bool:
    scope = binding.scope
    if scope.kind == "switch_body" and scope.child_index(use.start) != scope.child_index(binding.node.start):
        return True  # Another case can be entered without passing the declaration.
    declarator = scopes.whole_target(binding.node).parent
    is_declared_with_a_value = declarator is not None and declarator.kind == "variable_declarator"
    is_in_own_value = declarator is not None and is_declared_with_a_value and _is_in_value(use, declarator)
    return use.start < binding.node.start or is_in_own_value


def _is_in_value(use: Node, declarator: Node) -> bool:
    value = field_of(declarator, "value")
    return value is not None and value.span.covers(use.span)
