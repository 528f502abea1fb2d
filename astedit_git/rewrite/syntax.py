"""What the guards need to know about grammars, as tables of node kinds."""

import re
from functools import cache
from typing import NamedTuple

_STRING = re.compile(
    r"(?!concatenated_|chained_|string_scalar)"
    r".*(string|heredoc|nowdoc|char(acter)?_literal|rune_literal|regex|text_block|quoted_(template|attribute)"
    r"|template_literal|sigil|quote_scalar).*"
)
_CODE_IN_STRING = re.compile(r".*(interpolation|substitution|interpolated_expression|format_expression)")
_PROSE = frozenset({
    "jsx_text", "text", "raw_text", "word", "concatenation", "plain_value", "preproc_arg", "plain_scalar",
    "block_scalar", "inline", "attribute_value",
})  # fmt: skip
_SEQUENCES = frozenset({
    "block", "statement_block", "compound_statement", "statement_list", "statements", "body_statement",
    "block_body", "declaration_list", "field_declaration_list", "class_body", "interface_body",
    "enum_body_declarations", "constructor_body", "switch_case", "switch_default", "case_statement",
    "default_statement", "switch_block_statement_group", "switch_section", "switch_statement_case", "do_group",
    "do_block", "then", "else", "do", "begin", "ensure", "template_body", "contract_body", "function_body",
    "colon_block", "indented_block", "preproc_if", "preproc_ifdef", "preproc_else", "preproc_elif",
    "declarations", "body", "binding_set", "block_mapping", "block_sequence",
})  # fmt: skip


class Kind(NamedTuple):
    comment: bool
    string: bool
    #: Code inside a string.
    interpolation: bool
    #: Free text, in which words run together.
    prose: bool
    #: Its children are statements or members.
    sequence: bool


@cache
def classify(kind: str) -> Kind:
    return Kind(
        "comment" in kind,
        bool(_STRING.fullmatch(kind)),
        bool(_CODE_IN_STRING.fullmatch(kind)),
        kind in _PROSE,
        kind in _SEQUENCES,
    )


#: Nodes that a sound file may leave empty. Any other empty node is a token that the parser made up.
MAY_BE_EMPTY = re.compile(r"|raw_text|block_continuation|section|.*(content|heredoc_body|comment).*")
#: Kinds that only mean something in their own place: `k=v` outside a call is an assignment.
PLACE_BOUND = frozenset(
    {"keyword_argument", "list_splat", "dictionary_splat", "spread_element", "object", "function_expression", "class"}
)
#: `a < b == c` is one node with three operands, so an operand that spills into it is still "whole".
CHAINS = frozenset({"comparison_operator"})
#: Statements that control a body which need not have braces.
CONTROL = re.compile(r"(enhanced_)?(if|else|for|while|do|with|labeled|foreach|control_structure)_.*|.*_if_clause")
#: A node whose value is used, so that it cannot simply be left out.
VALUE = re.compile(r".*(call|invocation|_expression|_operator)")
#: Lists that need a comma to stay lists when one item is left.
TUPLES = {
    "python": frozenset({"tuple", "tuple_pattern", "expression_list", "pattern_list"}),
    "rust": frozenset({"tuple_expression", "tuple_type", "tuple_pattern"}),
}
#: What stands in a body that must not be empty, and the kinds of those bodies.
FILLERS = {
    "python": ("pass", frozenset({"block"})),
    "bash": (
        ":",
        frozenset({"compound_statement", "do_group", "if_statement", "elif_clause", "else_clause"}),
    ),
}
#: Parentheses do not group in these languages.
NO_PARENTHESES = frozenset({"bash", "css", "html", "json", "markdown", "yaml"})
#: Text with markup, in which neighbouring nodes merge freely.
MARKUP = frozenset({"html", "markdown"})
#: Kinds whose code the grammar does not parse: the arguments and bodies of macros.
FLAT_CODE = {"rust": ("token_tree",), "c": ("preproc_arg",), "cpp": ("preproc_arg",)}
#: Words that tie statements together, so that an edit on a line with one may compile only beside another edit.
TYING_WORDS = {
    "python": re.compile(r"\b(async|global|nonlocal)\b"),
    **dict.fromkeys(("javascript", "typescript", "tsx"), re.compile(r"\basync\b")),
}
_ANY_WORD = re.compile(r"\w+")
#: Words after which a line break ends the statement.
ENDS_AT_LINE_BREAK = {
    **dict.fromkeys(("python", "ruby", "kotlin", "swift", "scala", "elixir", "bash"), _ANY_WORD),
    **dict.fromkeys(("javascript", "typescript", "tsx"), re.compile("return|yield|throw|break|continue|async")),
    "go": re.compile("return|break|continue"),
}
