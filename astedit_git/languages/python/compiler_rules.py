"""What Python's compiler refuses and ruff lets through. Tests compare the two with the real compiler."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from ...syntax import engine
from ...syntax.depth import brackets_of
from ...syntax.engine import Json, SgNode, any_kind
from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Span, nesting_depths
from ..base import Objection
from . import versions

_SCOPES = any_kind("function_definition", "lambda", "class_definition")
_LOOPS_AND_SCOPES = any_kind("for_statement", "while_statement", "function_definition", "class_definition")
_EXCEPT_STAR = {"kind": "except_clause", "regex": r"^except\s*\*"}


@dataclass(frozen=True, slots=True)
class _Refusal:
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
        re.compile(r"[{;:=\ns][ \t]*\*(?!\*)"),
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

_MODULE = Span(0, 0)
_DECLARATION = re.compile(r"[\n;:][ \t]*(?:global|nonlocal)\b")
#: Ways to bind a name that ruff does not count when it looks for a `global` that comes too late.
_UNSEEN_BINDING = {
    "any": [
        {"inside": {**any_kind("function_definition", "class_definition"), "field": "name"}},
        {"inside": any_kind("case_pattern", "splat_pattern", "as_pattern_target", "as_pattern")},
        {"inside": {"kind": "dotted_name", "inside": any_kind("case_pattern", "keyword_pattern", "union_pattern")}},
    ]
}

_MAX_BRACKETS = 200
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
    if _may_be_nested_too_deeply(tree.text):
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
    declared_global = _names_in(tree, "global_statement")
    declared_nonlocal = _names_in(tree, "nonlocal_statement")
    declared = [*declared_global, *declared_nonlocal]
    if not declared:
        return
    spelt_alike = {"kind": "identifier", "regex": f"^({'|'.join({name.text() for name in declared})})$"}
    yield from _hidden_by_global(declared_nonlocal, declared_global, mentions=tree.find_all(spelt_alike))
    yield from _declared_too_late(declared, bindings=tree.find_all(spelt_alike | _UNSEEN_BINDING))


def _hidden_by_global(
    declared_nonlocal: list[SgNode], declared_global: list[SgNode], mentions: list[SgNode]
) -> Iterator[Objection]:
    """A function that declares a name `global` has no variable of that name for an inner function to use."""
    hidden = set(map(_in_its_scope, declared_global))
    mentioned = set(map(_in_its_scope, mentions))
    for name in declared_nonlocal:
        in_outer_scopes = ((name.text(), scope) for scope in _scopes_around(name)[1:])
        nearest = next((candidate for candidate in in_outer_scopes if candidate in mentioned), None)
        if nearest in hidden:
            yield Objection(engine.span(name).start, f"nonlocal name `{name.text()}` is global in an outer function")


def _declared_too_late(declared: list[SgNode], bindings: list[SgNode]) -> Iterator[Objection]:
    first_bound: dict[tuple[str, Span], int] = {}
    for name in bindings:
        first_bound.setdefault(_in_its_scope(name), engine.span(name).start)
    for name in declared:
        start = engine.span(name).start
        if first_bound.get(_in_its_scope(name), start) < start:
            yield Objection(start, f"name `{name.text()}` is bound before it is declared")


def _names_in(tree: Tree, kind: str) -> list[SgNode]:
    statements = tree.find_all({"kind": kind})
    return [name for statement in statements for name in statement.children() if name.kind() == "identifier"]


def _in_its_scope(name: SgNode) -> tuple[str, Span]:
    scopes = _scopes_around(name)
    return name.text(), scopes[0] if scopes else _MODULE


def _scopes_around(name: SgNode) -> list[Span]:
    """The spans of the functions and classes in whose bodies a name stands, innermost first."""
    ancestors = name.ancestors()[1:]  # The name of a definition is not in its body.
    return [engine.span(above) for above in ancestors if above.kind() in ("function_definition", "class_definition")]


def _may_be_nested_too_deeply(text: str) -> bool:
    steps = memoryview(brackets_of(text.encode()).translate(_STEPS)).cast("b")
    if max(accumulate(steps), default=0) > _MAX_BRACKETS:
        return True
    return len(set(_BLOCK_INDENT.findall(text))) >= _MAX_BLOCKS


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
