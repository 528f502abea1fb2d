"""Haskell. Programs declare their own precedence, so the grammar knows none."""

from ..syntax.grammar import Grammar
from ..syntax.node import Node
from . import operands
from .base import Language

_KINDS = {
    "comment": "comment",
    "string": "string",
    "sequence": "declarations do",
    "declaration": "class_declarations declarations instance_declarations quasiquote_body",
    "value": "constructor_operator quoted_expression",
    "list": "binding_list list tuple unboxed_tuple",
    "operation": "infix",
}


class Haskell(Language):
    grammar = Grammar(
        "haskell", kinds=_KINDS, line_comments=("--",), block_comments=("{-",), sigil="µ", contexts=("x = @",)
    )
    margin_marks = ("#",)
    call_arguments = " $ARG"

    def is_misgrouped(self, node: Node) -> bool:
        return operands.is_operation_in_operation(node)


LANGUAGE = Haskell()
