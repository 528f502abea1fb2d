"""Which bindings reach a use in a class body, when the class itself binds the name.

The body runs from top to bottom. What it has not bound yet it finds among the globals, even inside a function:

    class Event:
        first = date.min       the global
        date = None
        second = date          the class's
"""

from itertools import takewhile

from ...syntax.node import Node
from ..names import Binding
from . import scopes
from .scopes import Part

_LOOP_KINDS = ("for_statement", "while_statement")
_DEFINITION_KINDS = ("function_definition", scopes.CLASS_KIND)


def reaching(use: Node, in_class: list[Binding], at_the_top: list[Binding]) -> list[Binding]:
    """The bindings, of the class and of the module, from which a use may get its value."""
    may_be_unbound = any(map(_may_unbind, in_class))
    if not may_be_unbound and any(_is_sure_to_precede(binding, use) for binding in in_class):
        return in_class
    kinds_around = {above.kind for above in takewhile(lambda above: above is not in_class[0].scope, use.lineage())}
    # An annotation may be evaluated long after the body, and type checkers read it so.
    has_no_order = not kinds_around.isdisjoint(("type", *_LOOP_KINDS))
    possible = [binding for binding in in_class if has_no_order or _may_precede(binding, use)]
    return possible + at_the_top


def _may_unbind(binding: Binding) -> bool:
    return binding.imported is None and scopes.part_of(binding.node) is Part.DELETED


def _may_precede(binding: Binding, use: Node) -> bool:
    if scopes.is_only_annotated(binding.node):
        return False
    statement = _binding_statement(binding)
    takes_effect_at = statement.end if statement else binding.node.start
    return takes_effect_at <= use.start or _is_assigned_later_in(binding, use)


def _is_assigned_later_in(binding: Binding, use: Node) -> bool:
    """Whether a walrus may run first although it stands after the use, as in `a if (a := 1) else 2`."""
    is_walrus = binding.imported is None and scopes.part_of(binding.node) is Part.WALRUS
    return is_walrus and binding.node.enclosing_statement() is use.enclosing_statement()


def _is_sure_to_precede(binding: Binding, use: Node) -> bool:
    statement = _binding_statement(binding)
    if statement is None or statement.end > use.start or scopes.is_only_annotated(binding.node):
        return False
    return statement.parent is not None and statement.parent.span.covers(use.span)


def _binding_statement(binding: Binding) -> Node | None:
    """The import, assignment or definition at whose end a name is bound; None if it is bound in another way."""
    statement = binding.node.enclosing_statement()
    if binding.imported:
        return statement
    is_defined = binding.node.parent is not None and binding.node.parent.kind in _DEFINITION_KINDS
    is_assigned = statement.kind == "expression_statement" and scopes.part_of(binding.node) is Part.TARGET
    return statement if is_defined or is_assigned else None
