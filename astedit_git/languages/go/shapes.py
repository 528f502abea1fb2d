"""The other trees that the grammar makes of one spelling, depending on where it stands.

| Code | Its usual tree | Another |
|---|---|---|
| `io.Reader` | A selector | As a type, a qualified type |
| `*T`, `List[T]` | A dereference, an index | As a type, a pointer or a generic type |
| `Key: value` | A labelled statement | In a literal, a keyed element |
"""

import re
from collections.abc import Iterator

from ...syntax import engine, fragments
from ...syntax.engine import Json
from ...syntax.grammar import Grammar
from .. import type_names

_TYPE_KINDS = ("pointer_type", "generic_type", "qualified_type", "parenthesized_type")


def other_shapes(fragment: str, grammar: Grammar) -> Iterator[Json]:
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
