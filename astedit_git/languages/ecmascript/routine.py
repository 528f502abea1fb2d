"""The JavaScript and TypeScript code whose reading depends on nothing but its nearest tokens."""

from ..base import Routine

_EXPRESSIONS = """
    arguments array arrow_function assignment_expression augmented_assignment_expression await_expression
    binary_expression call_expression false identifier member_expression new_expression null number object pair
    parenthesized_expression sequence_expression spread_element string subscript_expression ternary_expression this true
    unary_expression undefined variable_declarator
"""
_STATEMENTS = """
    do_statement expression_statement for_statement if_statement lexical_declaration return_statement switch_statement
    throw_statement variable_declaration while_statement
"""
#: An optional chain, an `in` that a loop could take for its own, a tag, a hole in an array, and words with two parts.
_HAZARD = r"\?\.|<[\w>/]|[,\[]\s*,|\b(?:in|yield|super|import)\b|\blet\s*\[|\basync\s*(?![\s(\w])"
#: The grammar misreads `!` and `as`. Any `<` may open type arguments, and `) :` start the result type of an arrow.
_TYPESCRIPT_HAZARD = rf"{_HAZARD}|<|(?<!=)>\s*[(`]|[\w)\]]\s*!(?!=)|\b(?:as|satisfies)\b|\?[\s\S]*=>"
_DOUBTFUL_START = (
    r"""['"]|(?:abstract|as|async|await|class|declare|enum|function|instanceof|interface|let|module|namespace|of"""
    r"|satisfies|type|using)\b(?!\.)"
)

JAVASCRIPT = Routine(frozenset(_EXPRESSIONS.split()), frozenset(_STATEMENTS.split()), _HAZARD, _DOUBTFUL_START)
TYPESCRIPT = JAVASCRIPT._replace(hazard=_TYPESCRIPT_HAZARD)
