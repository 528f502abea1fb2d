"""The Python code whose reading depends on nothing but its nearest tokens."""

from ..base import Routine

_EXPRESSIONS = """
    argument_list assignment attribute augmented_assignment binary_operator boolean_operator call comparison_operator
    conditional_expression dictionary dictionary_comprehension dictionary_splat expression_list false
    float for_in_clause generator_expression identifier if_clause integer keyword_argument lambda list
    list_comprehension list_splat none not_operator pair parenthesized_expression set set_comprehension slice string
    subscript true tuple unary_operator with_clause with_item yield
"""
_STATEMENTS = """
    assert_statement decorator elif_clause expression_statement for_statement if_statement raise_statement
    return_statement while_statement with_statement
"""
_HAZARDS = (
    # The grammar misreads these, or the compiler allows them only in some places.
    r"[&^]|:=|\b(?:await|yield|async|__debug__)\b",
    # A star that is no product. The grammar may give it to any part of what follows.
    r"""(?<![\w)\]}'"*.\s])\s*\*(?!\*)|\bin\s*\*""",
)
_DOUBTFUL_START = r"""(?:print|exec|type|match|case)\b|[\s(\\]*(?:#|\w*['"])"""
#: Each hazard has to start with one of these characters. Looking for them first nearly halves the time of a search.
_HAZARD = rf"(?=[&^:*\sayi_])(?:{'|'.join(_HAZARDS)})"

ROUTINE = Routine(frozenset(_EXPRESSIONS.split()), frozenset(_STATEMENTS.split()), _HAZARD, _DOUBTFUL_START)
