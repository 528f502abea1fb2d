"""Java."""

from ..syntax.grammar import Grammar
from ..syntax.node import Node
from . import operands
from .base import Attached, Language
from .control import Control, Keyword, jumps
from .scoping import Redeclaring, Scoping

_KINDS = {
    "comment": "block_comment line_comment",
    "string": "character_literal multiline_string_fragment string_fragment string_interpolation string_literal",
    "interpolation": "string_interpolation",
    "sequence": "block class_body constructor_body enum_body_declarations interface_body switch_block_statement_group",
    "statement": """
        assert_statement break_statement continue_statement do_statement enhanced_for_statement expression_statement
        for_statement if_statement labeled_statement return_statement synchronized_statement throw_statement
        try_statement try_with_resources_statement while_statement yield_statement
    """,
    "declaration": """
        annotation_type_body annotation_type_declaration annotation_type_element_declaration block block_comment
        class_body class_declaration compact_constructor_declaration constant_declaration constructor_body
        constructor_declaration enum_body enum_body_declarations enum_declaration field_declaration
        import_declaration interface_body interface_declaration local_variable_declaration method_declaration
        module_body module_declaration package_declaration record_declaration record_pattern_body switch_block
        switch_block_statement_group
    """,
    "control": "do_statement enhanced_for_statement for_statement if_statement labeled_statement while_statement",
    "name": "identifier type_identifier",
    "value": """
        array_creation_expression assignment_expression binary_expression cast_expression
        explicit_constructor_invocation instanceof_expression lambda_expression method_invocation
        object_creation_expression parenthesized_expression switch_expression template_expression ternary_expression
        unary_expression update_expression
    """,
    "list": "array_initializer element_value_array_initializer",
    "arguments": "annotation_argument_list argument_list",
    "parameters": "formal_parameters inferred_parameters",
    "loose": "assignment_expression lambda_expression",
    "tight": "binary_expression cast_expression instanceof_expression unary_expression",
    "ternary": "ternary_expression",
    "assignment": "assignment_expression",
    "increment": "update_expression",
    "target_group": "parenthesized_expression",
    "temporary": """
        binary_expression binary_integer_literal class_literal decimal_floating_point_literal
        decimal_integer_literal explicit_constructor_invocation hex_floating_point_literal hex_integer_literal
        method_invocation null_literal octal_integer_literal ternary_expression
    """,
    "function": "compact_constructor_declaration constructor_declaration lambda_expression method_declaration",
    "loop": "do_statement enhanced_for_statement for_statement while_statement",
    "branching": "if_statement ternary_expression",
    "effect": "assignment_expression method_invocation object_creation_expression update_expression",
    "spread": "spread_parameter",
    "ends_list": "spread_parameter",
}
_FUNCTION_KINDS = _KINDS["function"].split()
_LOOP_KINDS = _KINDS["loop"].split()
_CLASS_KINDS = ("class_body", "interface_body", "enum_body")
#: Only these expressions can be statements.
_STATEMENT_KINDS = (*_KINDS["effect"].split(), "switch_expression")
_KEYWORDS = (
    *jumps(_LOOP_KINDS, ("switch_expression",), _FUNCTION_KINDS),
    Keyword("yield", ("switch_expression",), _FUNCTION_KINDS),
    Keyword("this", _CLASS_KINDS, needs_owner=False),
    Keyword("super", _CLASS_KINDS, needs_owner=False),
)
_DECLARED_IN = {
    "variable_declarator": "name",
    "formal_parameter": "name",
    "catch_formal_parameter": "name",
    "enhanced_for_statement": "name",
    "resource": "name",
    "instanceof_expression": "name",
    "lambda_expression": "parameters",
    "inferred_parameters": None,
}
_MEMBERS_IN = {
    "field_access": "field",
    "method_invocation": "name",
    "method_declaration": "name",
    "scoped_identifier": None,
    "labeled_statement": None,
    "break_statement": None,
    "continue_statement": None,
}
_BLOCK_KINDS = ("block", "constructor_body", "switch_block", "catch_clause", "try_with_resources_statement")
_SCOPING = Scoping(
    variable_kinds=("identifier",),
    scope_kinds=(*_BLOCK_KINDS, *_FUNCTION_KINDS, *_LOOP_KINDS),
    shared_scope_kinds=(*_CLASS_KINDS, "record_declaration"),
    redeclaring=Redeclaring.REFUSED_IN_FUNCTION,
    declared_in=_DECLARED_IN,
    members_in=_MEMBERS_IN,
    captures_only_constants=True,
)


class Java(Language):
    grammar = Grammar("java", kinds=_KINDS, line_comments=("//",), block_comments=("/*",))
    has_exact_keywords = True
    has_plain_gaps = True
    block_brackets = ("{", "}")
    control = Control(_KEYWORDS, label_kinds=("identifier",))
    scoping = _SCOPING
    attached = Attached(same_line=r"\bNOPMD\b|\$NON-NLS", next_line=r"//\s*noinspection\b", documentation=r"\A/\*\*")

    def is_bare_body(self, statement: Node) -> bool:
        """An arm of a `switch` is one too, unless it has to give a value."""
        kinds = [above.kind for above in statement.lineage()][1:5]
        is_an_arm = kinds[:3] == ["switch_rule", "switch_block", "switch_expression"] and kinds[3] in _BLOCK_KINDS
        return is_an_arm or super().is_bare_body(statement)

    def is_misplaced(self, node: Node) -> bool:
        value = operands.value_of_statement(node)
        # An arm of a switch expression has the same node, and may give any value.
        if value is not None and not any(above.kind == "switch_rule" for above in list(value.lineage())[2:3]):
            return value.kind not in _STATEMENT_KINDS
        return node.kind in ("class_declaration", "local_variable_declaration") and operands.is_braceless_body(node)


LANGUAGE = Java()
