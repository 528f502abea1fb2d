"""What Python's compiler refuses and ruff lets through. Tests compare the two with the real compiler."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from ast_grep_py import SgNode

from ...rules import engine
from ...rules.engine import Json
from ..results import Objection
from ..tree import Tree
from . import versions


def _kinds(*kinds: str) -> Json:
    return {"any": [{"kind": kind} for kind in kinds]}


_SCOPES = _kinds("function_definition", "lambda", "class_definition")
_LOOPS_AND_SCOPES = _kinds("for_statement", "while_statement", "function_definition", "class_definition")
_EXCEPT_STAR = {"kind": "except_clause", "regex": r"^except\s*\*"}


@dataclass(frozen=True, slots=True)
class _Refusal:
    message: str
    #: Most files are ruled out by this, which saves a walk of the tree.
    clue: re.Pattern[str]
    rule: Json
    #: The first release that accepts the code.
    until: tuple[int, int] = (4, 0)


_REFUSALS = (
    _Refusal(
        "`return` with a value in an async generator",
        re.compile(r"async\s"),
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
                    **_kinds("break_statement", "continue_statement"),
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
        re.compile(r"\*(?:(?<=[{;:\n\t ]\*)|(?<=\A\*))"),
        {
            "regex": r"^\*",
            "any": [
                {"kind": "expression_statement", "not": {"has": {"any": [{"regex": "^,$"}, {"kind": "assignment"}]}}},
                {"kind": "as_pattern_target"},
                {"inside": {"kind": "interpolation", "field": "expression"}, "not": {"kind": "expression_list"}},
            ],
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
        "`yield` in an annotation",
        re.compile(r"\(\s*yield\b"),
        {"kind": "yield", "inside": {"kind": "type", "stopBy": _SCOPES}},
    ),
)

_MAX_BRACKETS = 200
_MAX_INDENTS = 99
_MAX_BLOCKS = 20
_NOT_BRACKETS = bytes(set(range(256)) - set(b"()[]{}"))
_STEPS = bytes.maketrans(b"([{)]}", b"\x01\x01\x01\xff\xff\xff")
_BLOCK_INDENT = re.compile(r"\n([ \t]+)(?:for|while|try|with|if|async|def|class)\b")


def objections(tree: Tree, version: str) -> Iterator[Objection]:
    for refusal in _REFUSALS:
        if versions.as_numbers(version) < refusal.until and refusal.clue.search(tree.text):
            for node in engine.find_all(tree.root.sg, {"rule": refusal.rule}):
                yield Objection(engine.span(node)[0], refusal.message)
    if "global" in tree.text and "nonlocal" in tree.text:
        yield from _nonlocals_behind_globals(tree)
    if _may_be_nested_too_deeply(tree.text):
        yield from _nested_too_deeply(tree)


def with_nonlocal_as_global(tree: Tree) -> str:
    """The text with `global` for each `nonlocal`. Both must come before any use, but ruff checks only `global`."""
    characters = list(tree.text)
    for statement in engine.find_all(tree.root.sg, {"rule": {"kind": "nonlocal_statement"}}):
        start, _ = engine.span(statement)
        characters[start : start + len("nonlocal")] = "global  "
    return "".join(characters)


def _nonlocals_behind_globals(tree: Tree) -> Iterator[Objection]:
    """A function that declares a name `global` has no variable of that name for an inner function to use."""

    def names(kind: str) -> list[SgNode]:
        return engine.find_all(tree.root.sg, {"rule": {"kind": "identifier", "inside": {"kind": kind}}})

    def functions_around(node: SgNode) -> list[tuple[int, int]]:
        return [engine.span(above) for above in node.ancestors() if above.kind() == "function_definition"]

    declared = {(name.text(), *functions_around(name)[:1]) for name in names("global_statement")}
    for name in names("nonlocal_statement"):
        if (name.text(), *functions_around(name)[1:2]) in declared:
            yield Objection(engine.span(name)[0], f"nonlocal name `{name.text()}` is global in the outer function")


def _may_be_nested_too_deeply(text: str) -> bool:
    steps = memoryview(text.encode().translate(_STEPS, _NOT_BRACKETS)).cast("b")
    if max(accumulate(steps), default=0) > _MAX_BRACKETS:
        return True
    return len(set(_BLOCK_INDENT.findall(text))) >= _MAX_BLOCKS


def _nested_too_deeply(tree: Tree) -> Iterator[Objection]:
    limits = (
        ("brackets", _MAX_BRACKETS, {"has": {"regex": r"^[(\[{]$"}, "regex": r"[)\]}]$"}),
        ("levels of indentation", _MAX_INDENTS, {"kind": "block"}),
        ("nested blocks", _MAX_BLOCKS, _kinds("for_statement", "while_statement", "try_statement", "with_statement")),
    )
    for what, limit, rule in limits:
        open_ends: list[int] = []
        for start, end in map(engine.span, engine.find_all(tree.root.sg, {"rule": rule})):
            while open_ends and open_ends[-1] <= start:
                open_ends.pop()
            open_ends.append(end)
            if len(open_ends) == limit + 1:
                yield Objection(start, f"more than {limit} {what}")
