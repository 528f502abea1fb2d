"""PHP."""

import re

from ..syntax.grammar import Grammar
from ..syntax.node import Node
from . import operands
from .base import Attached, Filling, Language
from .control import Control, Keyword, jumps
from .scoping import Redeclaring, Scoping

_KINDS = {
    "comment": "comment",
    "string": """
        encapsed_string heredoc heredoc_body heredoc_end heredoc_start nowdoc nowdoc_body nowdoc_string string
        string_content
    """,
    "interpolation": """
        dynamic_variable_name member_access_expression member_call_expression nullsafe_member_access_expression
        nullsafe_member_call_expression function_call_expression scoped_call_expression subscript_expression
        variable_name
    """,
    "may_be_empty": "heredoc_body string_content",
    "sequence": "case_statement colon_block compound_statement declaration_list default_statement",
    "statement": """
        break_statement case_statement compound_statement continue_statement declare_statement default_statement
        do_statement echo_statement empty_statement exit_statement expression_statement for_statement
        foreach_statement goto_statement if_statement named_label_statement return_statement switch_statement
        try_statement unset_statement while_statement
    """,
    "declaration": """
        class_declaration colon_block const_declaration declaration_list enum_declaration enum_declaration_list
        function_definition function_static_declaration global_declaration heredoc_body interface_declaration
        match_block method_declaration namespace_definition namespace_use_declaration nowdoc_body
        property_declaration static_variable_declaration switch_block trait_declaration use_declaration
    """,
    "control": "do_statement else_clause else_if_clause for_statement foreach_statement if_statement while_statement",
    "value": """
        array_creation_expression assignment_expression augmented_assignment_expression binary_expression
        cast_expression class_constant_access_expression clone_expression conditional_expression
        error_suppression_expression function_call_expression include_expression include_once_expression
        match_conditional_expression match_default_expression match_expression member_access_expression
        member_call_expression nullsafe_member_access_expression nullsafe_member_call_expression
        object_creation_expression parenthesized_expression reference_assignment_expression require_expression
        require_once_expression scoped_call_expression scoped_property_access_expression sequence_expression
        shell_command_expression subscript_expression throw_expression unary_op_expression update_expression
        yield_expression
    """,
    "list": """
        argument array_creation_expression array_element_initializer attribute_list list_literal
        match_condition_list
    """,
    "arguments": "arguments",
    "parameters": "formal_parameters",
    "operation": "binary_expression",
    "loose": "arrow_function assignment_expression augmented_assignment_expression yield_expression",
    "tight": "binary_expression cast_expression conditional_expression",
    "assignment": "assignment_expression augmented_assignment_expression",
    "increment": "update_expression",
    "target_group": "parenthesized_expression",
    "temporary": """
        binary_expression conditional_expression function_call_expression member_call_expression
        nullsafe_member_call_expression scoped_call_expression sequence_expression
    """,
    "function": "anonymous_function arrow_function function_definition method_declaration",
    "loop": "do_statement for_statement foreach_statement while_statement",
    "branching": "conditional_expression if_statement",
    "effect": """
        assignment_expression augmented_assignment_expression function_call_expression member_call_expression
        nullsafe_member_call_expression object_creation_expression reference_assignment_expression
        scoped_call_expression update_expression yield_expression
    """,
    "link": """
        member_access_expression member_call_expression nullsafe_member_access_expression
        nullsafe_member_call_expression subscript_expression
    """,
    "spread": "variadic_parameter variadic_unpacking",
    "ends_list": "variadic_parameter",
}
_FUNCTION_KINDS = _KINDS["function"].split()
_LOOP_KINDS = _KINDS["loop"].split()
_KEYWORDS = (
    *jumps((*_LOOP_KINDS, "switch_statement"), (), (*_FUNCTION_KINDS, "program")),
    Keyword("yield", _FUNCTION_KINDS),
)
_SUPERGLOBALS = ("GLOBALS", "_GET", "_POST", "_COOKIE", "_FILES", "_ENV", "_REQUEST", "_SERVER", "_SESSION")


def _sees_outside(scope: Node, name: str) -> bool:
    """An arrow function sees all variables around it, a closure those that it lists, and other functions none."""
    if not scope.is_a.function or scope.kind == "arrow_function" or name.removeprefix("$") in _SUPERGLOBALS:
        return True
    listed = (child for child in scope.children if child.kind == "anonymous_function_use_clause")
    return any(variable.text.lstrip("& ") == name for clause in listed for variable in clause.items)


def _is_read_by_foreach(name: Node) -> bool:
    """Whether it is the collection of a `foreach`, for which the grammar has no field."""
    return name.parent is not None and name.parent.kind == "foreach_statement" and name is name.parent.items[0]


_SCOPING = Scoping(
    variable_kinds=("variable_name",),
    scope_kinds=_FUNCTION_KINDS,
    redeclaring=Redeclaring.ASSIGNS,
    declared_in={"simple_parameter": "name", "variadic_parameter": "name"},
    assigned_in={"assignment_expression": "left", "foreach_statement": None, "catch_clause": "name"},
    patterns_in=dict.fromkeys(("list_literal", "pair", "by_ref")),
    is_constant=_is_read_by_foreach,
    sees_outside=_sees_outside,
)


class Php(Language):
    grammar = Grammar("php", kinds=_KINDS, line_comments=("//", "#"), block_comments=("/*",), sigil="µ")
    native_variables = frozenset(_SUPERGLOBALS)
    misgroupings = (operands.NO_EQUALITY_CHAINS, operands.NO_ORDER_CHAINS)
    block_brackets = ("{", "}")
    control = Control(_KEYWORDS)
    optional_marks = ("?->",)
    scoping = _SCOPING
    attached = Attached(
        same_line=r"@phpstan-ignore-line\b|\bphpcs:ignore\b",
        next_line=r"@phpstan-ignore(?!-line)|@psalm-suppress\b|\bphpcs:ignore\b",
        documentation=r"\A/\*\*",
    )

    def needs_parentheses(self, node: Node) -> bool:
        return _is_a_nested_ternary(node) or super().needs_parentheses(node)

    def fitted_to_text(self, place: Node, filling: Filling) -> Filling:
        """In a string, anything more than a variable needs braces."""
        string = place.wrappers()[-1].parent
        is_bare = (
            string is not None and string.is_quoted and not place.is_quoted and place.source[place.start - 1] != "{"
        )
        if not is_bare or (not filling.captures and re.fullmatch(r"\$\w+", filling.texts[0])):
            return filling
        texts = list(filling.texts)
        texts[0] = "{" + texts[0]
        texts[-1] += "}"
        return Filling(texts, filling.captures)

    def is_spread(self, item: Node) -> bool:
        return item.is_named and item.text.startswith("...")

    def is_named_argument(self, item: Node) -> bool:
        return any(node.kind == "argument" and node.sg.field("name") for node in item.wrappers())

    def ends_list(self, item: Node) -> bool:
        is_an_argument = item.wrappers()[-1].kind == "argument"
        return (is_an_argument and self.is_spread(item)) or super().ends_list(item)

    def is_misplaced(self, node: Node) -> bool:
        return _is_tested_like_a_variable(node) or (
            node.kind == "class_declaration" and operands.is_braceless_body(node)
        )


def _is_tested_like_a_variable(node: Node) -> bool:
    """Whether a value such as a call is given to `isset` or `unset`."""
    holder = node.wrappers()[-1].parent
    if not operands.without_parentheses(node).is_a.temporary or holder is None or holder.parent is None:
        return False
    return holder.kind == "unset_statement" or (holder.is_a.arguments and holder.parent.children[0].text == "isset")


def _is_a_nested_ternary(node: Node) -> bool:
    """Whether one ternary is the first or last operand of another, which only a run of `?:` may be."""
    outer = node.parent
    if outer is None or node.kind != "conditional_expression" or outer.kind != node.kind:
        return False
    is_in_the_middle = outer.sg.field("body") == node.sg
    return not is_in_the_middle and any(ternary.sg.field("body") for ternary in (node, outer))


LANGUAGE = Php()
