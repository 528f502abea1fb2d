"""C#."""

from ..syntax.grammar import Grammar
from ..syntax.node import Node
from . import operands
from .base import Attached, Language
from .control import Control, Keyword, has_word, jumps
from .scoping import Redeclaring, Scoping

_KINDS = {
    "comment": "comment",
    "string": """
        character_literal character_literal_content interpolated_string_expression raw_string_content raw_string_end
        raw_string_literal raw_string_start string_content string_literal string_literal_content
        string_literal_encoding verbatim_string_literal
    """,
    "interpolation": "interpolation",
    "prose": "preproc_arg",
    "may_be_empty": "character_literal_content raw_string_content string_content string_literal_content",
    "sequence": "block declaration_list preproc_elif preproc_else preproc_if switch_section",
    "statement": """
        break_statement checked_statement continue_statement do_statement empty_statement expression_statement
        fixed_statement for_statement foreach_statement global_statement goto_statement if_statement
        labeled_statement local_declaration_statement local_function_statement lock_statement return_statement
        switch_statement throw_statement try_statement unsafe_statement using_statement while_statement
        yield_statement
    """,
    "declaration": """
        accessor_declaration block catch_declaration class_declaration constructor_declaration
        conversion_operator_declaration declaration_expression declaration_list declaration_pattern
        delegate_declaration destructor_declaration enum_declaration enum_member_declaration
        enum_member_declaration_list event_declaration event_field_declaration field_declaration
        file_scoped_namespace_declaration indexer_declaration interface_declaration method_declaration
        namespace_declaration operator_declaration property_declaration record_declaration struct_declaration
        switch_body variable_declaration
    """,
    "control": "do_statement for_statement foreach_statement if_statement labeled_statement while_statement",
    "name": "identifier",
    "value": """
        anonymous_method_expression anonymous_object_creation_expression array_creation_expression as_expression
        assignment_expression await_expression binary_expression cast_expression checked_expression
        collection_expression conditional_access_expression conditional_expression declaration_expression
        default_expression element_access_expression element_binding_expression implicit_array_creation_expression
        implicit_object_creation_expression implicit_stackalloc_expression initializer_expression
        interpolated_string_expression invocation_expression is_expression is_pattern_expression lambda_expression
        makeref_expression member_access_expression member_binding_expression object_creation_expression
        parenthesized_expression postfix_unary_expression prefix_unary_expression query_expression range_expression
        ref_expression reftype_expression refvalue_expression sizeof_expression stackalloc_expression
        switch_expression throw_expression tuple_expression typeof_expression unary_expression with_expression
    """,
    "list": "argument attribute_argument attribute_list bracketed_argument_list tuple_element tuple_expression",
    "arguments": "argument_list attribute_argument_list",
    "parameters": "parameter_list",
    "place_bound": "spread_element",
    "loose": "assignment_expression lambda_expression",
    "tight": "as_expression await_expression binary_expression cast_expression conditional_expression unary_expression",
    "assignment": "assignment_expression",
    "target_group": "parenthesized_expression",
    "temporary": """
        await_expression binary_expression boolean_literal conditional_access_expression conditional_expression
        integer_literal invocation_expression null_literal real_literal
    """,
    "function": """
        accessor_declaration anonymous_method_expression constructor_declaration conversion_operator_declaration
        destructor_declaration lambda_expression local_function_statement method_declaration operator_declaration
    """,
    "loop": "do_statement for_statement foreach_statement while_statement",
    "branching": "conditional_expression if_statement",
    "effect": """
        assignment_expression await_expression implicit_object_creation_expression invocation_expression
        object_creation_expression
    """,
    "link": "conditional_access_expression element_access_expression invocation_expression member_access_expression",
    "spread": "spread_element",
}
_FUNCTION_KINDS = _KINDS["function"].split()
_LOOP_KINDS = _KINDS["loop"].split()
_LAMBDA_KINDS = ("lambda_expression", "anonymous_method_expression")
_KEYWORDS = (
    # The statements at the top of a file are a function.
    *jumps(_LOOP_KINDS, ("switch_statement",), (*_FUNCTION_KINDS, "global_statement")),
    Keyword("await", _FUNCTION_KINDS, ("lock_statement", "query_expression", "unsafe_statement")),
    Keyword("yield", [kind for kind in _FUNCTION_KINDS if kind not in _LAMBDA_KINDS], _LAMBDA_KINDS),
)
_DECLARED_IN = {
    "variable_declarator": "name",
    "parameter": "name",
    "catch_declaration": "name",
    "declaration_expression": "name",
    "declaration_pattern": "name",
    "foreach_statement": "left",
    "lambda_expression": "parameters",
}
_MEMBERS_IN = {
    "member_access_expression": "name",
    "member_binding_expression": "name",
    "argument": "name",
    "method_declaration": "name",
    "qualified_name": None,
}
_SCOPING = Scoping(
    variable_kinds=("identifier", "implicit_parameter"),
    scope_kinds=("block", "switch_body", "catch_clause", "using_statement", *_FUNCTION_KINDS, *_LOOP_KINDS),
    shared_scope_kinds=("declaration_list",),
    redeclaring=Redeclaring.REFUSED_IN_BLOCKS,
    declared_in=_DECLARED_IN,
    patterns_in={"tuple_pattern": None},
    members_in=_MEMBERS_IN,
)


class _Control(Control):
    def lack(self, token: Node, path: str) -> str:
        if token.text != "await":
            return super().lack(token, path)
        nearest = next(self.stops(token), None)
        is_legal = nearest is None or (self.can_own(nearest, token) and has_word(nearest, "async"))
        return "" if is_legal else "an async method, or in a part of one that cannot wait"


class CSharp(Language):
    grammar = Grammar("csharp", kinds=_KINDS, line_comments=("//",), block_comments=("/*",), sigil="µ")
    has_exact_keywords = True
    margin_marks = ("#",)
    block_brackets = ("{", "}")
    control = _Control(_KEYWORDS)
    optional_marks = ("?",)
    scoping = _SCOPING
    attached = Attached(next_line=r"ReSharper disable once\b", documentation=r"\A///(?!/)")

    def needs_parentheses(self, node: Node) -> bool:
        # In an interpolation, a colon would start the format.
        holder = node.wrappers()[-1].parent
        is_interpolated = holder is not None and holder.is_a.interpolation
        return (is_interpolated and node.kind == "conditional_expression") or super().needs_parentheses(node)

    def is_misplaced(self, node: Node) -> bool:
        """Only a call, an assignment and the like can be a statement."""
        value = operands.value_of_statement(node)
        if value is None:
            return node.kind == "local_declaration_statement" and operands.is_braceless_body(node)
        return not (value.is_a.effect or any(child.kind in ("++", "--") for child in value.children))

    def has_effect(self, node: Node) -> bool:
        return node.kind in ("++", "--") or super().has_effect(node)

    def is_named_argument(self, item: Node) -> bool:
        """`ref a` and `out a` are no values either."""
        return any(node.kind == "argument" and len(node.children) > 1 for node in item.wrappers())


LANGUAGE = CSharp()
