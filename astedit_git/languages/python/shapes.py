"""The other trees that the grammar makes of one spelling, depending on where it stands.

| Code | Its usual tree | Another |
|---|---|---|
| `Optional[int]` | A subscript | In an annotation, a generic type |
| `f(x)` | A call with an argument list | With a lone generator, a call without one |
| `a.b` | An attribute | After `case`, a dotted name |
| `a.b()` | A call | After a `*`, sometimes `(*a).b()` |
"""

import re
from collections.abc import Iterator

from ...syntax import engine, fragments, patterns
from ...syntax.engine import Json, SgNode
from ...syntax.node import Node
from ...syntax.patterns import Pattern
from ...syntax.tree import Tree
from .grammar import GRAMMAR

_TYPE_KINDS = ("generic_type", "union_type", "member_type")
#: `print` may also be a statement, which sets the parser on yet another track.
_STAR_CONTEXTS = ("x = @, 0", "[@]", "{@}", "x[@]", "f(@)", "print[0, @]")
_CALL_WITH_ONE_VARIABLE = re.compile(r"(?<=[\w)\]])\(\s*(?:\$\$\$|\$)([A-Z_][A-Z0-9_]*)?\s*\)")
_CALL_WITH_A_GENERATOR = {"kind": "call", "has": {"field": "arguments", "kind": "generator_expression"}}
_CASE_KINDS = ("case_pattern", "class_pattern", "union_pattern", "keyword_pattern", "dict_pattern")
_STAND_IN_NAME = "ASTEDIT_GENERATOR"


def other_shapes(fragment: str, tree: Tree, constraints: Json) -> Iterator[Json]:
    if "[" in fragment:
        annotation = fragments.in_context(fragment, "x: @", GRAMMAR)
        if annotation is not None and annotation.selector in _TYPE_KINDS:
            yield annotation.rule()
    if re.fullmatch(r"\w+(\.\w+)+", fragment):
        yield {"kind": "dotted_name", "regex": engine.exactly(fragment), "inside": engine.any_kind(*_CASE_KINDS)}
    yield from _after_a_star(fragment, tree)
    yield from _with_a_lone_generator(fragment, tree, constraints)


def misread_lead(node: Node) -> int:
    """The length of the `*` that the grammar has made a part of this node's first name, if it has."""
    first = node
    while first.children and first.kind != "list_splat":
        first = first.children[0]
    if first is node or first.kind != "list_splat" or first.parent is None:
        return 0
    is_an_operand = first.parent.is_a.value or first.parent.kind in ("attribute", "subscript")
    return first.children[-1].start - node.start if is_an_operand else 0


def _after_a_star(fragment: str, tree: Tree) -> Iterator[Json]:
    """The star may go with any part of the fragment that starts it, so each context can give another tree."""
    first_word = re.match(r"\w+", fragment)
    start = rf"{first_word[0]}\b" if first_word else r"[\w(\[]"
    if not re.search(rf"\*\s*{start}", tree.text):
        return
    by_outline = {}
    for context in _STAR_CONTEXTS:
        starred = fragments.in_context(f"*{fragment}", context, GRAMMAR)
        if starred is not None and starred.selector != "list_splat":
            by_outline[patterns.outline(starred, GRAMMAR)] = starred
    yield from (starred.rule() for starred in by_outline.values())


def _with_a_lone_generator(fragment: str, tree: Tree, constraints: Json) -> Iterator[Json]:
    """Compared by their text alone, the parts of a generator are a list of arguments, which `$$$` can take."""
    calls = list(_CALL_WITH_ONE_VARIABLE.finditer(fragment))
    for call in calls:
        if not _may_have_a_lone_generator(fragment[: call.start()], tree):
            continue
        name = call[1] if call[1] in patterns.variables(fragment) else _STAND_IN_NAME
        source = f"{fragment[: call.start()]}($$${name}){fragment[call.end() :]}"
        rule = Pattern(source, strictness="template").rule()
        if engine.complaint({"rule": rule}, GRAMMAR.name):
            continue
        matches = [match for match in tree.find_all(rule) if _has_generator(match, name, constraints.get(name))]
        if matches:
            yield rule | {"any": [engine.rule_for_place(match) for match in matches]}


def _may_have_a_lone_generator(callee: str, tree: Tree) -> bool:
    """Whether the file may have such a call. That of a name is looked for in the text, which spares a walk."""
    name = re.search(r"(?<![\w$])[a-z_]\w*\Z", callee, re.IGNORECASE)
    if name is None:
        return "for" in tree.text and bool(tree.find_all(_CALL_WITH_A_GENERATOR))
    # It is no generator if plain arguments are all that there is up to the closing parenthesis.
    without_a_generator = r"""\((?:(?!for\b)[^()'"#])*\)"""
    return re.search(rf"{name[0]}\b(?!{without_a_generator})\s*[(\\#]", tree.text) is not None


def _has_generator(match: SgNode, name: str, constraint: Json | None) -> bool:
    parts = match.get_multiple_matches(name)
    generator = parts[0].parent() if parts else None
    if generator is None or generator.kind() != "generator_expression":
        return False
    return constraint is None or engine.match_here(generator, constraint) is not None
