"""Finds the pattern that a bare fragment of code means, such as the one after `-p`.

A fragment is not a whole file, and a grammar may misread it as one. At the top of a file C reads `f($A)` as a
declaration. So it is first tried inside the grammar's contexts: in `void f() { x = f($A); }` it is a call, and the
pattern is that call, picked out by a selector.
"""

import re
from functools import cache
from itertools import pairwise

from ..text.edits import Span
from . import engine
from .engine import ERROR, SgNode
from .grammar import Grammar
from .patterns import VARIABLE, Pattern, is_list_variable, is_too_deep, is_variable, respelt, top_node


@cache
def as_pattern(fragment: str, grammar: Grammar) -> Pattern | None:
    """The pattern that a fragment means, or None if it does not parse."""
    is_indented_block = "\n" in fragment and fragment.startswith((" ", "\t"))
    if not is_indented_block:
        fragment = fragment.strip()
    if is_too_deep_anywhere(fragment, grammar):
        return None
    if not is_variable(respelt(fragment, grammar), grammar):
        for context in grammar.contexts:
            if pattern := in_context(fragment, context, grammar):
                return pattern
    bare = Pattern(fragment)
    if engine.complaint({"rule": bare.rule()}, grammar.name) or not is_sound(top_node(bare, grammar), grammar):
        return None
    return bare


def is_too_deep_anywhere(fragment: str, grammar: Grammar) -> bool:
    """Whether a fragment is nested too deeply by itself, or in any of the grammar's contexts."""
    sources = [context.replace("@", fragment) for context in ("@", *grammar.contexts)]
    return any(is_too_deep(Pattern(source), grammar) for source in sources)


def is_sound(node: SgNode, grammar: Grammar) -> bool:
    """Whether a pattern's tree has no error, apart from a missing `;` and the variables themselves."""
    text = node.text()
    if is_variable(text, grammar):
        return True
    if node.kind() == ERROR:
        return _is_harmless_error(node, grammar)
    if not text:
        return node.kind() in (";", "")
    children = node.children()
    if any(_is_stray(before, after, grammar) for before, after in pairwise(children)):
        return False
    return all(is_sound(child, grammar) for child in children)


def _is_harmless_error(error: SgNode, grammar: Grammar) -> bool:
    """Whether only its variables make it one. An error node matches a node of any kind with the same parts."""
    if grammar.stand_in_contexts:
        filled = VARIABLE.sub("0", error.text())
        trees = (engine.parse(context.replace("@", filled), grammar.name) for context in grammar.stand_in_contexts)
        return any(not tree.find(kind=ERROR) for tree in trees)
    parts = error.children()
    return bool(parts) and all(is_variable(part.text(), grammar) for part in parts)


def _is_stray(before: SgNode, after: SgNode, grammar: Grammar) -> bool:
    """Whether two nodes only stand side by side, as in `const $A` for a language that has no `const`."""
    if ERROR not in (before.kind(), after.kind()):
        return False
    if is_list_variable(before.text(), grammar) or is_list_variable(after.text(), grammar):
        return False
    return before.is_named() and after.is_named() and re.search(r"[\w)\]]$", before.text()) is not None


@cache
def in_context(fragment: str, context: str, grammar: Grammar) -> Pattern | None:
    """The pattern for a fragment that is exactly one node in this context."""
    source = context.replace("@", fragment)
    root = engine.parse(respelt(source, grammar), grammar.name)
    if not is_sound(root, grammar):
        return None
    start = context.index("@")
    node = _deepest_around(root, Span(start, start + len(fragment)))
    if node.text().rstrip() != respelt(fragment, grammar):
        return None
    if not node.is_named() or node.is_leaf() or node.kind() == ERROR:
        return None
    # A selector picks the first node of its kind, which may be a part of the context.
    pattern = Pattern(source, selector=node.kind())
    return pattern if engine.span(top_node(pattern, grammar)) == engine.span(node) else None


def _deepest_around(node: SgNode, span: Span) -> SgNode:
    for child in node.children():
        if engine.span(child).covers(span):
            return _deepest_around(child, span)
    return node
