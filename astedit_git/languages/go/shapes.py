"""The other trees that the grammar makes of one spelling, depending on where it stands.

| Code | Its usual tree | Another |
|---|---|---|
| `io.Reader` | A selector | As a type, a qualified type |
| `*T`, `List[T]` | A dereference, an index | As a type, a pointer or a generic type |
| `Key: value` | A labelled statement | In a literal, a keyed element |
| `a.b` | A selector | Beside `=` or after `return`, a list of one, so `$S = append($S, $X)` finds two values |
"""

import re
from collections.abc import Iterator

from ...syntax import engine, fragments
from ...syntax.engine import Json, SgNode
from ...syntax.patterns import VARIABLE
from ...syntax.tree import Tree
from .. import type_names

_TYPE_KINDS = ("pointer_type", "generic_type", "qualified_type", "parenthesized_type")


def other_shapes(fragment: str, tree: Tree) -> Iterator[Json]:
    grammar = tree.grammar
    yield from _with_repeats_compared_as_text(fragment, tree)
    if re.fullmatch(r"\w+", fragment):
        yield from type_names.as_a_type(fragment, plain="type_identifier", dotted="qualified_type")
        yield {"kind": "package_identifier", "regex": engine.exactly(fragment), "inside": {"kind": "qualified_type"}}
        return
    as_a_type = fragments.in_context(fragment, "var x @\n", grammar)
    if as_a_type is not None and as_a_type.selector in _TYPE_KINDS:
        yield as_a_type.rule()
    as_an_element = fragments.in_context(fragment, "var x = T{@}\n", grammar)
    if as_an_element is not None and as_an_element.selector == "keyed_element":
        yield as_an_element.rule()


def _with_repeats_compared_as_text(fragment: str, tree: Tree) -> Iterator[Json]:
    """Each repeat of a variable gets a name of its own, and the rule is tied to the places where they agree."""
    seen: set[str] = set()
    originals: dict[str, str] = {}

    def rename(variable: re.Match[str]) -> str:
        is_a_repeat = variable[1] == "$" and variable[2] in seen and not variable[2].startswith("_")
        seen.add(variable[2])
        if not is_a_repeat:
            return variable[0]
        stand_in = f"ASTEDIT_REPEAT{len(originals)}"
        originals[stand_in] = variable[2]
        return f"${stand_in}"

    loose = VARIABLE.sub(rename, fragment)
    pattern = fragments.as_pattern(loose, tree.grammar) if originals else None
    if pattern is None:
        return
    found = tree.find_all(pattern.rule())
    matches = [one for one in found if all(_text(one, new) == _text(one, old) for new, old in originals.items())]
    if matches:
        yield pattern.rule() | {"any": [engine.rule_for_place(match) for match in matches]}


def _text(match: SgNode, name: str) -> str:
    return "".join(node.text() for node in engine.captured(match, name, many=False))
