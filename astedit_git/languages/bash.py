"""Bash."""

from collections.abc import Iterable

from ..syntax.grammar import Grammar
from ..syntax.node import Direction, Node
from .base import ANY_WORD, Attached, Language

_KINDS = {
    "comment": "comment",
    "string": """
        ansi_c_string heredoc_body heredoc_content heredoc_end heredoc_redirect heredoc_start herestring_redirect
        raw_string regex string string_content translated_string
    """,
    "interpolation": "command_substitution process_substitution",
    "prose": "concatenation word",
    "may_be_empty": "heredoc_body heredoc_content string_content",
    "sequence": "case_statement compound_statement do_group",
    "parted_by_semicolons": "if_statement",
    "statement": """
        c_style_for_statement case_statement compound_statement for_statement if_statement redirected_statement
        while_statement
    """,
    "declaration": "declaration_command function_definition heredoc_body",
    "control": "else_clause for_statement if_statement while_statement",
    "value": """
        binary_expression brace_expression parenthesized_expression postfix_expression ternary_expression
        test_operator unary_expression
    """,
    "list": "array list",
}
_BRANCH_KINDS = ("elif_clause", "else_clause")
_BODY_KINDS = ("compound_statement", "do_group", "if_statement", *_BRANCH_KINDS)
_SHELL_VARIABLES = """
    HOME PATH PWD OLDPWD USER LOGNAME SHELL IFS TMPDIR LANG TERM EDITOR HOSTNAME RANDOM UID EUID PPID OSTYPE LINENO
    BASH_SOURCE OPTARG OPTIND
"""


class Bash(Language):
    grammar = Grammar("bash", kinds=_KINDS, line_comments=("#",))
    groups_with_parentheses = False
    words_that_end_statements = ANY_WORD
    attached = Attached(next_line=r"#\s*shellcheck\s")
    empty_body = ":"
    native_variables = frozenset(_SHELL_VARIABLES.split())

    def body_from(self, first: Node) -> Iterable[Node] | None:
        parent = first.parent
        if parent is None or parent.kind not in _BODY_KINDS:
            return None
        before = first.sibling(Direction.BACKWARD)
        if before is not None and before.kind not in ("then", "else", "do", "{"):
            return None
        rest = (parent.children[index] for index in range(first.index, len(parent.children)))
        return (node for node in rest if node.is_item and node.kind not in _BRANCH_KINDS)


LANGUAGE = Bash()
