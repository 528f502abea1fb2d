"""Ruby."""

import re

from ..syntax.grammar import Grammar
from ..syntax.node import Direction, Node
from . import operands
from .base import ANY_WORD, Attached, Language
from .control import Control, Keyword
from .scoping import Redeclaring, Scoping

_KINDS = {
    "comment": "comment",
    "string": """
        bare_string heredoc_beginning heredoc_body heredoc_content heredoc_end regex string string_array
        string_content
    """,
    "interpolation": "interpolation",
    "may_be_empty": "heredoc_body heredoc_content string_content",
    "sequence": "begin block block_body body_statement do do_block else ensure then",
    "statement": "body_statement empty_statement",
    "declaration": """
        begin_block block block_argument block_body block_parameter block_parameters do_block end_block heredoc_body
        parenthesized_statements
    """,
    "control": "if_modifier while_modifier",
    "name": "identifier",
    "value": "call",
    "list": "array left_assignment_list right_assignment_list string_array symbol_array",
    "arguments": "argument_list",
    "parameters": "destructured_parameter lambda_parameters method_parameters",
    "operation": "binary",
    "assignment": "assignment",
    "temporary": "binary call chained_string conditional",
    "function": "block do_block method singleton_method",
    "loop": "for until until_modifier while while_modifier",
    "branching": "conditional if unless",
    "effect": "assignment call operator_assignment subshell yield",
    "spread": "splat_argument",
    "ends_list": "block_argument hash_splat_argument",
    "opens_later_text": "heredoc_beginning",
}
_METHOD_KINDS = ("method", "singleton_method")
_CLASS_KINDS = ("class", "module", "singleton_class")
_BLOCK_KINDS = ("block", "do_block", "lambda")
_KEYWORDS = (
    Keyword("return", (*_METHOD_KINDS, "lambda", "program")),
    Keyword("yield", _METHOD_KINDS, _CLASS_KINDS),
    *(Keyword(word, _BLOCK_KINDS, needs_owner=False, kind="identifier") for word in ("_1", "_2", "it")),
    Keyword("super", _METHOD_KINDS, needs_owner=False),
    Keyword("self", (*_METHOD_KINDS, *_CLASS_KINDS), needs_owner=False),
    *(Keyword(word, (*_BLOCK_KINDS, *_KINDS["loop"].split()), _METHOD_KINDS) for word in ("break", "next", "redo")),
)
_PATTERNS_IN = {
    **dict.fromkeys(("optional_parameter", "keyword_parameter", "splat_parameter", "hash_splat_parameter"), "name"),
    **dict.fromkeys(("block_parameter", "destructured_parameter", "left_assignment_list", "rest_assignment")),
}
_SCOPING = Scoping(
    variable_kinds=("identifier",),
    scope_kinds=(*_METHOD_KINDS, *_CLASS_KINDS, *_BLOCK_KINDS),
    redeclaring=Redeclaring.ASSIGNS,
    declared_in=dict.fromkeys(("method_parameters", "block_parameters", "lambda_parameters")),
    assigned_in={"assignment": "left", "operator_assignment": "left", "for": "pattern", "exception_variable": None},
    patterns_in=_PATTERNS_IN,
    members_in={"call": "method", "method": "name", "singleton_method": "name"},
    sees_outside=lambda scope, name: scope.kind not in (*_METHOD_KINDS, *_CLASS_KINDS),
)


class _Control(Control):
    def is_keyword(self, token: Node) -> bool:
        """With arguments or a block, `it` is a method, and not the parameter of a block."""
        is_a_method = token.parent is not None and token.parent.sg.field("method") == token.sg
        return super().is_keyword(token) and not (is_a_method and token.kind == "identifier")


class Ruby(Language):
    grammar = Grammar("ruby", kinds=_KINDS, line_comments=("#",), block_comments=("=begin",), sigil="µ")
    words_that_end_statements = ANY_WORD
    misgroupings = (operands.NO_EQUALITY_CHAINS,)
    control = _Control(_KEYWORDS)
    scoping = _SCOPING
    attached = Attached(same_line=r"#\s*(rubocop|standard)\s*:\s*(disable|todo)\b")

    def opens_a_statement(self, token: Node) -> bool:
        """After a method's name and a space, `{` opens a block and no hash."""
        if token.kind != "{" or token.parent is None:
            return False
        outermost = next(above for above in token.lineage() if above.index > 0 or above.parent is None)
        before = outermost.sibling(Direction.BACKWARD)
        is_after_a_name = before is not None and before.kind in ("identifier", "constant")
        return is_after_a_name and (outermost.is_a.arguments or outermost.kind == "block")

    def has_effect(self, node: Node) -> bool:
        """A bare name is a call too, if the file has a method of that name."""
        if node.kind != "identifier":
            return super().has_effect(node)
        return re.search(rf"\bdef\s+{re.escape(node.text)}(?![\w?!])", node.source) is not None

    def is_named_argument(self, item: Node) -> bool:
        is_an_argument = item.parent is not None and item.parent.is_a.arguments
        return is_an_argument and item.kind in ("pair", "hash_splat_argument", "block_argument")


LANGUAGE = Ruby()
