"""Rust."""

import re

from ..syntax.grammar import Grammar
from ..syntax.node import Direction, Node
from ..syntax.tree import Tree
from ..text.edits import Span
from . import operands
from .base import Attached, Language
from .control import Control, Keyword, has_word, jumps
from .operands import Misgrouping, Side
from .scoping import Redeclaring, Scoping

_KINDS = {
    "comment": "block_comment doc_comment inner_doc_comment_marker line_comment outer_doc_comment_marker",
    "string": "char_literal raw_string_literal string_content string_literal",
    "unparsed": "token_tree",
    "may_be_empty": "string_content",
    "sequence": "block declaration_list field_declaration_list",
    "statement": "empty_statement expression_statement",
    "declaration": """
        async_block block block_comment const_block const_item declaration_list enum_item extern_crate_declaration
        field_declaration field_declaration_list function_item gen_block impl_item let_declaration macro_definition
        match_block mod_item ordered_field_declaration_list static_item struct_item trait_item try_block type_item
        unsafe_block use_declaration
    """,
    "control": "else_clause for_expression if_expression while_expression",
    "name": "field_identifier identifier type_identifier",
    "value": """
        array_expression assignment_expression await_expression binary_expression break_expression call_expression
        closure_expression continue_expression field_expression for_expression if_expression index_expression
        loop_expression macro_invocation match_expression parenthesized_expression range_expression
        reference_expression return_expression struct_expression try_expression tuple_expression
        type_cast_expression unary_expression unit_expression while_expression yield_expression
    """,
    "list": "array_expression field_initializer_list tuple_expression",
    "tuple": "tuple_expression tuple_type tuple_pattern",
    "arguments": "arguments",
    "parameters": "parameters",
    "operation": "assignment_expression binary_expression range_expression type_cast_expression",
    "loose": "assignment_expression yield_expression",
    "tight": "await_expression binary_expression unary_expression",
    "assignment": "assignment_expression compound_assignment_expr",
    "target_group": "parenthesized_expression",
    "temporary": """
        await_expression binary_expression boolean_literal call_expression float_literal integer_literal
        macro_invocation negative_literal
    """,
    "function": "closure_expression function_item",
    "loop": "for_expression loop_expression while_expression",
    "branching": "if_expression",
    "effect": "assignment_expression await_expression call_expression compound_assignment_expr macro_invocation",
    "link": "await_expression call_expression field_expression index_expression try_expression",
    "keyed": "field_initializer shorthand_field_initializer",
    "modifies_next": "attribute_item",
}
_BLOCK_KINDS = (
    "if_expression",
    "match_expression",
    "loop_expression",
    "while_expression",
    "for_expression",
    "unsafe_block",
    "block",
)
_COMPOUND_KINDS = (
    "binary_expression",
    "unary_expression",
    "type_cast_expression",
    "range_expression",
    "closure_expression",
)
_POSTFIX_KINDS = ("call_expression", "field_expression", "index_expression", "try_expression")
_FUNCTION_KINDS = ("function_item", "closure_expression", "async_block")
_LOOP_KINDS = ("for_expression", "loop_expression", "while_expression")
#: The return types that `?` can leave with, as far as their names show.
_FALLIBLE = re.compile("Result|Option|Poll|ControlFlow")
#: In a macro's arguments, one of these on each side leaves an expression by itself.
_SEPARATORS = ("(", ")", "[", "]", "{", "}", ",", ";", "=>", "=", ":")

_DECLARED_IN = {
    "let_declaration": "pattern",
    "let_condition": "pattern",
    "for_expression": "pattern",
    "match_arm": "pattern",
    "parameter": "pattern",
    "closure_parameters": None,
}
_DEFINED_IN = {"function_item": "name", "const_item": "name", "static_item": "name"}
_PATTERNS_IN = dict.fromkeys(
    (
        *("tuple_pattern", "slice_pattern", "tuple_struct_pattern", "struct_pattern", "field_pattern"),
        *("mut_pattern", "ref_pattern", "reference_pattern", "or_pattern", "captured_pattern", "match_pattern"),
    )
)
_SCOPE_KINDS = ("block", "match_arm", "if_expression", *_LOOP_KINDS, "function_item", "closure_expression")


def _is_no_new_name(name: Node) -> bool:
    """Whether a name in a pattern is a constant or a variant, as its capital shows, or the condition of an arm."""
    before = name.sibling(Direction.BACKWARD)
    return name.text[0].isupper() or (before is not None and before.kind == "if")


_SCOPING = Scoping(
    variable_kinds=("identifier", "shorthand_field_identifier"),
    scope_kinds=_SCOPE_KINDS,
    shared_scope_kinds=("declaration_list",),
    redeclaring=Redeclaring.SHADOWS,
    declared_in=_DECLARED_IN,
    defined_in=_DEFINED_IN,
    patterns_in=_PATTERNS_IN,
    members_in={"scoped_identifier": None, "macro_invocation": "macro", "attribute": None},
    case_kinds=("match_pattern",),
    is_constant=_is_no_new_name,
    in_strings=r"(?<!\{)\{@[}:]",
    sees_outside=lambda scope, name: scope.kind != "function_item",
)


class _Control(Control):
    def is_keyword(self, token: Node) -> bool:
        if token.text == "?":
            return token.parent is not None and token.parent.kind in ("try_expression", "token_tree")
        return super().is_keyword(token)

    def lack(self, token: Node, path: str) -> str:
        owner = self.owner_of(token)
        if token.text == "await":
            return "" if owner and has_word(owner, "async") else "an async function"
        if token.text == "?" and owner is not None and owner.kind != "async_block":
            returned = owner.sg.field("return_type")
            return "" if returned and _FALLIBLE.search(returned.text()) else "a function that returns a Result"
        return super().lack(token, path)


_KEYWORDS = (*jumps(_LOOP_KINDS, (), _FUNCTION_KINDS), Keyword("?", _FUNCTION_KINDS), Keyword("await", _FUNCTION_KINDS))


class Rust(Language):
    grammar = Grammar("rust", kinds=_KINDS, line_comments=("//",), block_comments=("/*",), sigil="µ")
    has_exact_keywords = True
    has_plain_gaps = True
    # After a cast, `<` would open the type's arguments.
    misgroupings = (operands.NO_COMPARISON_CHAINS, Misgrouping("as", "< <<", Side.LEFT))
    control = _Control(_KEYWORDS, label_kinds=("label",))
    scoping = _SCOPING
    attached = Attached(documentation=r"\A(///(?!/)|/\*\*)")

    def needs_parentheses(self, node: Node) -> bool:
        if super().needs_parentheses(node) or _runs_into_what_follows(node):
            return True
        operand = node.wrappers()[-1]
        if node.kind in _BLOCK_KINDS and _is_parted_from_its_operator(operand):
            return True
        if operand.parent is None or operand.index > 0:
            return False
        if node.kind in _BLOCK_KINDS:
            # A statement that starts with a block ends with it.
            return bool(operands.operator_of(operand.parent)) and _starts_a_statement(operand)
        return node.kind in _COMPOUND_KINDS and operand.parent.kind in _POSTFIX_KINDS

    def is_read_anew(self, old: Node, new: Node) -> bool:
        """A field that is called would be taken for a method."""
        return _is_a_method(new) and not _is_a_method(old) and old.kind != "identifier"

    def is_split_by_macro(self, tree: Tree, code: Span) -> bool:
        before, after = tree.token_before(code.start), tree.token_after(code.end)
        if before is None or after is None or not tree.locate(before.start, after.end).is_a.unparsed:
            return False
        stands_alone = before.text in _SEPARATORS and after.text in _SEPARATORS and after.text not in "(["
        return not (
            stands_alone or before.text in (".", "::") or operands.binds_tightly(code.of(tree.text), self.grammar)
        )

    def key_to_keep(self, node: Node) -> str:
        is_a_field = node.parent is not None and node.parent.kind == "shorthand_field_initializer"
        return f"{node.text}: " if is_a_field or node.kind == "shorthand_field_identifier" else ""

    def is_shown_as_text(self, node: Node) -> bool:
        macros = (above.children[0].text for above in node.lineage() if above.kind == "macro_invocation")
        return node.parent is not None and node.parent.is_a.unparsed and "stringify" in macros


def _runs_into_what_follows(node: Node) -> bool:
    """Whether a cast is followed by `<`, which would open its type's arguments, or the like before a `let`'s `else`."""
    last = node
    while last.kind in ("binary_expression", "unary_expression", "reference_expression"):
        last = last.children[-1]
    if last.kind == "type_cast_expression" and re.compile(r"\s*<(?!=)").match(node.source, node.end):
        return True
    following = node.sibling(Direction.FORWARD)
    is_before_else = following is not None and following.kind == "else"
    return is_before_else and (node.text.endswith("}") or operands.operator_of(node) in ("&&", "||"))


def _is_called(node: Node) -> bool:
    return node.index == 0 and node.parent is not None and node.parent.kind == "call_expression"


def _is_a_method(node: Node) -> bool:
    return node.kind == "field_expression" and _is_called(node)


def _is_parted_from_its_operator(statement: Node) -> bool:
    """Whether it is the `if` of `if a {} else {} - 1`, after which the grammar starts a new statement."""
    if statement.parent is None or not statement.parent.is_a.sequence:
        return False
    return re.match(r"[ \t]*[-*&|(\[<.]", statement.source[statement.end : statement.end + 20]) is not None


def _starts_a_statement(node: Node) -> bool:
    outermost = next(above for above in node.lineage() if above.index > 0 or above.parent is None)
    return outermost.parent is None or outermost.parent.is_a.sequence


LANGUAGE = Rust()
