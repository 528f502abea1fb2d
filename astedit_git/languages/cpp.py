"""C++. A call can return a reference, so nothing is listed as a temporary."""

from collections.abc import Iterator

from ..syntax.grammar import Grammar
from ..syntax.node import Node
from . import c_family
from .control import Control, Keyword, jumps
from .scoping import Redeclaring, Scoping

_KINDS = {
    "comment": "comment",
    "string": """
        char_literal raw_string_content raw_string_delimiter raw_string_literal string_content string_literal
        system_lib_string
    """,
    "prose": "preproc_arg",
    "unparsed": "preproc_arg",
    "may_be_empty": "raw_string_content string_content",
    "sequence": """
        case_statement compound_statement declaration_list field_declaration_list preproc_elif preproc_else
        preproc_if preproc_ifdef
    """,
    "statement": """
        attributed_statement break_statement case_statement co_return_statement co_yield_statement
        compound_statement continue_statement do_statement expression_statement for_statement goto_statement
        if_statement init_statement labeled_statement return_statement seh_leave_statement seh_try_statement
        switch_statement throw_statement try_statement while_statement
    """,
    "declaration": """
        alias_declaration attribute_declaration concept_definition declaration declaration_list field_declaration
        field_declaration_list friend_declaration function_definition namespace_alias_definition
        namespace_definition optional_parameter_declaration optional_type_parameter_declaration
        parameter_declaration statement_identifier static_assert_declaration template_declaration
        template_template_parameter_declaration type_definition type_parameter_declaration using_declaration
        variadic_parameter_declaration variadic_type_parameter_declaration
    """,
    "control": "do_statement else_clause for_range_loop for_statement if_statement labeled_statement while_statement",
    "name": "field_identifier identifier type_identifier",
    "value": """
        alignof_expression assignment_expression binary_expression call_expression cast_expression
        co_await_expression comma_expression compound_literal_expression conditional_expression delete_expression
        extension_expression field_expression fold_expression generic_expression gnu_asm_expression
        lambda_expression new_expression offsetof_expression parenthesized_expression pointer_expression
        preproc_call requires_expression sizeof_expression subscript_expression unary_expression update_expression
    """,
    "list": "field_initializer_list initializer_list subscript_argument_list template_argument_list",
    "arguments": "argument_list",
    "parameters": "parameter_list",
    "loose": "assignment_expression lambda_expression",
    "tight": "binary_expression cast_expression conditional_expression pointer_expression unary_expression",
    "function": "function_definition lambda_expression",
    "loop": "do_statement for_range_loop for_statement while_statement",
    "branching": "conditional_expression if_statement",
    "effect": """
        assignment_expression call_expression co_await_expression delete_expression new_expression update_expression
    """,
    "spread": "parameter_pack_expansion",
}
_FUNCTION_KINDS = _KINDS["function"].split()
_LOOP_KINDS = _KINDS["loop"].split()
_KEYWORDS = (
    *jumps(_LOOP_KINDS, ("switch_statement",), _FUNCTION_KINDS),
    *(Keyword(word, _FUNCTION_KINDS) for word in ("co_await", "co_yield", "co_return")),
    Keyword("this", ("function_definition",), ("lambda_expression",), needs_owner=False),
)


def _is_captured(scope: Node, name: str) -> bool:
    """Whether a scope can see a name around it. A lambda sees only what its brackets say."""
    if scope.kind != "lambda_expression":
        return True
    captures = scope.children[0].items
    return any(one.kind == "lambda_default_capture" or one.text.lstrip("&*") == name for one in captures)


class _Control(Control):
    def stops(self, token: Node) -> Iterator[Node]:
        stops = super().stops(token)
        if token.text != "this":
            return stops
        return (stop for stop in stops if stop.kind != "lambda_expression" or not _is_captured(stop, "this"))


_DECLARED_IN = {**c_family.DECLARED_IN, "optional_parameter_declaration": "declarator", "for_range_loop": "declarator"}
_PATTERNS_IN = {**c_family.PATTERNS_IN, "reference_declarator": None, "structured_binding_declarator": None}
_SCOPING = Scoping(
    variable_kinds=("identifier",),
    scope_kinds=(
        "compound_statement",
        "catch_clause",
        "if_statement",
        "switch_statement",
        *_FUNCTION_KINDS,
        *_LOOP_KINDS,
    ),
    shared_scope_kinds=("declaration_list", "field_declaration_list"),
    redeclaring=Redeclaring.REFUSED_IN_SCOPE,
    declared_in=_DECLARED_IN,
    defined_in=c_family.DEFINED_IN,
    patterns_in=_PATTERNS_IN,
    members_in={"qualified_identifier": None},
    sees_outside=_is_captured,
)


class Cpp(c_family.CFamily):
    grammar = Grammar(
        "cpp",
        kinds=_KINDS,
        line_comments=("//",),
        block_comments=("/*",),
        sigil="\U00010000",
        contexts=("void f() { x = @; }", "void f() { @ }"),
    )
    control = _Control(_KEYWORDS)
    scoping = _SCOPING


LANGUAGE = Cpp()
