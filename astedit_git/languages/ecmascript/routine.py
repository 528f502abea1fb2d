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
_HAZARDS = (
    r"\?\.",  # An optional chain reaches to the end of its links.
    r"<[\w>/]",  # JSX has text among its code.
    r"[,\[]\s*,",  # A hole in an array is no argument.
    r"\bin\b",  # A loop around it may take it for its own.
    r"(?:\}|\+\+|--)[ \t]*(?:\r?\n\s*[(\[`+\-/]|/[/*])",  # The grammar may join two statements.
    r"\b(?:yield|super|import)\b",  # These are no values by themselves.
    r"\blet\s*\[|\basync\s*(?![\s(\w])",  # Names that may be read as keywords.
)
_TYPESCRIPT_HAZARDS = (
    r"<|(?<!=)>\s*[(`]",  # Either may be an end of type arguments.
    r"[\w)\]]\s*!(?!=)|\b(?:as|satisfies)\b",  # The grammar gives these more than their operand.
    r"\?[^?]*=>",  # After `? (a)`, the `:` may start the result type of an arrow.
)
_DOUBTFUL_START = (
    r"""['"]|(?:abstract|as|async|await|class|declare|enum|function|instanceof|interface|let|module|namespace|of"""
    r"|satisfies|type|using)\b(?!\.)"
)

JAVASCRIPT = Routine(
    frozenset(_EXPRESSIONS.split()), frozenset(_STATEMENTS.split()), "|".join(_HAZARDS), _DOUBTFUL_START
)
TYPESCRIPT = JAVASCRIPT._replace(hazard="|".join((*_HAZARDS, *_TYPESCRIPT_HAZARDS)))
