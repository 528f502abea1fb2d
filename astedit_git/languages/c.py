"""C."""

from ..syntax.grammar import Grammar
from . import c_family
from .control import Control, jumps
from .scoping import Redeclaring, Scoping

_KINDS = {
    "comment": "comment",
    "string": "char_literal string_content string_literal system_lib_string",
    "prose": "preproc_arg",
    "unparsed": "preproc_arg",
    "may_be_empty": "string_content",
    "sequence": """
        case_statement compound_statement declaration_list field_declaration_list preproc_elif preproc_else
        preproc_if preproc_ifdef
    """,
    "statement": """
        attributed_statement break_statement case_statement compound_statement continue_statement do_statement
        expression_statement for_statement goto_statement if_statement labeled_statement return_statement
        seh_leave_statement seh_try_statement switch_statement while_statement
    """,
    "declaration": """
        attribute_declaration declaration declaration_list field_declaration field_declaration_list
        function_definition parameter_declaration statement_identifier type_definition
    """,
    "control": "do_statement else_clause for_statement if_statement labeled_statement while_statement",
    "name": "field_identifier identifier type_identifier",
    "value": """
        alignof_expression assignment_expression binary_expression call_expression cast_expression comma_expression
        compound_literal_expression conditional_expression extension_expression field_expression generic_expression
        gnu_asm_expression offsetof_expression parenthesized_expression pointer_expression preproc_call
        sizeof_expression subscript_expression unary_expression update_expression
    """,
    "list": "initializer_list",
    "arguments": "argument_list",
    "parameters": "parameter_list",
    "loose": "assignment_expression",
    "tight": "binary_expression cast_expression conditional_expression pointer_expression unary_expression",
    "assignment": "assignment_expression",
    "increment": "update_expression",
    "target_group": "parenthesized_expression",
    "temporary": """
        binary_expression call_expression compound_literal_expression concatenated_string conditional_expression
        number_literal
    """,
    "function": "function_definition",
    "loop": "do_statement for_statement while_statement",
    "branching": "conditional_expression if_statement",
    "effect": "assignment_expression call_expression update_expression",
}
_SCOPING = Scoping(
    variable_kinds=("identifier",),
    scope_kinds=("compound_statement", "function_definition", "for_statement"),
    redeclaring=Redeclaring.REFUSED_IN_SCOPE,
    declared_in=c_family.DECLARED_IN,
    defined_in=c_family.DEFINED_IN,
    patterns_in=c_family.PATTERNS_IN,
)


class C(c_family.CFamily):
    grammar = Grammar(
        "c",
        kinds=_KINDS,
        line_comments=("//",),
        block_comments=("/*",),
        sigil="\U00010000",
        contexts=("void f() { x = @; }", "void f() { @ }"),
    )
    control = Control(jumps(c_family.LOOP_KINDS, ("switch_statement",), ("function_definition",)))
    scoping = _SCOPING


LANGUAGE = C()
