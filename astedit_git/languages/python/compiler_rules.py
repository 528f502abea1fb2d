"""What Python's compiler refuses and ruff lets through. Tests compare the two with the real compiler."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ...syntax import engine
from ...syntax.depth import brackets_of
from ...syntax.engine import Json, any_kind
from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import nesting_depths
from ..base import Home, Objection
from . import scopes, versions
from .names import PythonNames

_SCOPES = any_kind("function_definition", "lambda", "class_definition")
_LOOPS_AND_SCOPES = any_kind("for_statement", "while_statement", "function_definition", "class_definition")
_EXCEPT_STAR = {"kind": "except_clause", "regex": r"^except\s*\*"}


class _Refusal(NamedTuple):
    """One sort of code that the compiler refuses, and the rule that finds it."""

    message: str
    #: Only statements in which a match of this ends are searched. Each line has a line break before it.
    clue: re.Pattern[str]
    rule: Json
    #: The first release that accepts the code.
    until: tuple[int, int] = (4, 0)


_REFUSALS = (
    _Refusal(
        "`return` with a value in an async generator",
        re.compile(r"async(?=\s)"),
        {
            "kind": "return_statement",
            "has": {"nthChild": 1, "regex": "."},
            "inside": {
                "kind": "function_definition",
                "regex": r"^async\b",
                "stopBy": _SCOPES,
                "has": {"kind": "yield", "stopBy": _SCOPES},
            },
        },
    ),
    _Refusal(
        "`return`, `break` or `continue` leaves an `except*` block",
        re.compile(r"except\s*\*"),
        {
            "any": [
                {"kind": "return_statement", "inside": {**_EXCEPT_STAR, "stopBy": _SCOPES}},
                {
                    **any_kind("break_statement", "continue_statement"),
                    "inside": {**_EXCEPT_STAR, "stopBy": _LOOPS_AND_SCOPES},
                },
            ]
        },
    ),
    _Refusal(
        "cannot assign to `__debug__`",
        re.compile("__debug__"),
        {"kind": "keyword_argument", "regex": r"^__debug__\b"},
    ),
    _Refusal(
        "a starred expression stands outside a list or a tuple",
        re.compile(r"[{;:=\ns](?<![^a]s)[ \t]*\*(?!\*)"),
        {
            "regex": r"^\*",
            "any": [
                {"kind": "expression_statement", "not": {"has": {"any": [{"regex": "^,$"}, {"kind": "assignment"}]}}},
                {"kind": "as_pattern_target"},
                {
                    "inside": any_kind("interpolation", "assignment", "augmented_assignment"),
                    "not": any_kind("expression_list", "pattern_list", "assignment"),
                    "nthChild": "n",  # Only a named node has a position, so this leaves out `*=`.
                },
            ],
        },
    ),
    _Refusal(
        "an alternative that matches everything makes the rest unreachable",
        re.compile(r"case\b"),
        {
            "regex": r"^[^\W\d]\w*$",
            "not": any_kind("true", "false", "none"),
            "inside": {"kind": "union_pattern"},
            "precedes": {"regex": r"^\|$"},
        },
    ),
    _Refusal(
        "a pattern cannot match an f-string",
        re.compile(r"case\b"),
        {
            "kind": "string_start",
            "regex": "[fFtT]",
            "inside": {"kind": "case_pattern", "stopBy": {"kind": "case_clause"}},
        },
    ),
    _Refusal(
        "format specifications are nested too deeply",
        re.compile(r":[^{}\n]*\{[^{}\n]*:[^{}\n]*\{"),
        {"kind": "format_expression", "inside": {"kind": "format_specifier", "inside": {"kind": "format_expression"}}},
        until=(3, 12),
    ),
    _Refusal(
        "`yield` or `await` in an annotation",
        re.compile(r"yield|await"),
        {**any_kind("yield", "await"), "inside": {"kind": "type", "stopBy": _SCOPES}},
    ),
    _Refusal(
        "white space after the conversion in an f-string",
        re.compile(r"![rsa](?=\s)"),
        {"kind": "interpolation", "regex": r"![rsa]\s+[:}]", "has": {"kind": "type_conversion"}},
        until=(3, 12),
    ),
)

_DECLARATION = re.compile(r"[\n;:][ \t]*(?:global|nonlocal)\b")

_MAX_BRACKETS = 200
_ROUNDS = 3
_MAX_INDENTS = 99
_MAX_BLOCKS = 20
#: Read as signed bytes, an opening bracket is 1 and a closing one -1.
_STEPS = bytes.maketrans(b"()", b"\x01\xff")
_BLOCK_INDENT = re.compile(r"\n([ \t]+)(?:for|while|try|with|if|async|def|class)\b")


def objections(tree: Tree, version: str) -> Iterator[Objection]:
    for refusal in _REFUSALS:
        if versions.as_numbers(version) >= refusal.until:
            continue
        statements = _statements_with(refusal.clue, tree)
        nodes = (node for statement in statements for node in engine.find_all(statement.sg, {"rule": refusal.rule}))
        found = {engine.span(node).start for node in nodes}
        yield from (Objection(offset, refusal.message) for offset in found)
    if _statements_with(_DECLARATION, tree):
        yield from _bad_declarations(tree)
    if may_have_too_many_brackets(tree.text) or len(set(_BLOCK_INDENT.findall(tree.text))) >= _MAX_BLOCKS:
        yield from _nested_too_deeply(tree)


def _statements_with(clue: re.Pattern[str], tree: Tree) -> set[Node]:
    """The innermost statements in whose code the clue stands."""
    ends = (found.end() - 1 for found in clue.finditer(f"\n{tree.text}"))
    nodes = (tree.at(end - 1) for end in ends)
    return {node.enclosing_statement() for node in nodes if not (node.is_a.comment or node.is_quoted)}


def with_nonlocal_as_global(tree: Tree) -> str:
    """The text with `global` for each `nonlocal`. Both must come before any use, but ruff checks only `global`."""
    characters = list(tree.text)
    for statement in tree.find_all({"kind": "nonlocal_statement"}):
        start, _ = engine.span(statement)
        characters[start : start + len("nonlocal")] = "global  "
    return "".join(characters)


def _bad_declarations(tree: Tree) -> Iterator[Objection]:
    names = PythonNames(tree, Home())
    for statement in names.declaring_statements:
        scope = scopes.own_scope(statement)
        for name in statement.items:
            if statement.kind == "nonlocal_statement" and _is_hidden_by_global(name.text, scope, names):
                yield Objection(name.start, f"nonlocal name `{name.text}` is global in an outer function")
            if _is_bound_before(name, scope, names):
                yield Objection(name.start, f"name `{name.text}` is bound before it is declared")


def _is_hidden_by_global(name: str, scope: Node, names: PythonNames) -> bool:
    """A function that declares a name `global` has no variable of that name for an inner function to use."""
    outer = names.function_behind(name, scope)
    declaration = names.declarations[name].get(outer) if outer else None
    return declaration is not None and declaration.kind == "global_statement"


def _is_bound_before(name: Node, scope: Node, names: PythonNames) -> bool:
    """ruff overlooks definitions and captures here. The compiler does allow an import before the declaration."""
    first = names.first_binders(name.text).get(scope)
    return first is not None and first.kind == "identifier" and first.start < name.start


def may_have_too_many_brackets(text: str) -> bool:
    """Whether brackets come near the limit on their nesting, if those in strings and comments count too."""
    # Each round takes out the innermost pairs, so that few brackets are left to count.
    outer = brackets_of(text.encode())
    for _ in range(_ROUNDS):
        outer = outer.replace(b"()", b"")
    steps = memoryview(outer.translate(_STEPS)).cast("b")
    return max(accumulate(steps), default=0) + _ROUNDS > _MAX_BRACKETS


def _nested_too_deeply(tree: Tree) -> Iterator[Objection]:
    limits = (
        ("brackets", _MAX_BRACKETS, {"has": {"regex": r"^[(\[{]$"}, "regex": r"[)\]}]$"}),
        ("levels of indentation", _MAX_INDENTS, {"kind": "block"}),
        ("nested blocks", _MAX_BLOCKS, any_kind("for_statement", "while_statement", "try_statement", "with_statement")),
    )
    for what, limit, rule in limits:
        spans = [engine.span(node) for node in tree.find_all(rule)]
        for span, depth in zip(spans, nesting_depths(spans), strict=True):
            if depth == limit + 1:
                yield Objection(span.start, f"more than {limit} {what}")
