"""ast-grep's engine, with a function for each of its calls that needs care."""

import os
import re
from functools import cache
from typing import Any, cast

import ast_grep_py
from ast_grep_py import Config, SgRoot
from ast_grep_py import SgNode as SgNode

from ..text.edits import Span

Json = dict[str, Any]

#: Every grammar's kind for code that did not parse.
ERROR = "ERROR"
#: Where the engine is installed.
FOLDER = os.path.dirname(ast_grep_py.__file__)

#: A text transform needs some tree to run on, and this grammar is the smallest.
_ANY_GRAMMAR = "json"


class ParserCrashed(Exception):
    """A parser gave no answer."""


def parse(text: str, grammar: str) -> SgNode:
    return SgRoot(text, grammar).root()


def offsets(node: SgNode) -> tuple[int, int]:
    """A node's start and end, without the cost of a `Span`."""
    # range() also counts columns, which takes time in proportion to the length of the line.
    edit = node.replace("")
    return edit.start_pos, edit.end_pos


def span(node: SgNode) -> Span:
    return Span(*offsets(node))


def any_kind(*kinds: str) -> Json:
    """The rule that matches nodes of these kinds."""
    return {"any": [{"kind": kind} for kind in kinds]}


def rule_for_place(node: SgNode) -> Json:
    """The rule that matches only nodes with this one's start and end."""
    place = node.range()
    start = {"line": place.start.line, "column": place.start.column}
    end = {"line": place.end.line, "column": place.end.column}
    return {"range": {"start": start, "end": end}}


def exactly(text: str) -> str:
    """The engine's regular expression for just this text."""
    return "^" + re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", text) + "$"


def find_all(node: SgNode, config: Json) -> list[SgNode]:
    return node.find_all(cast(Config, config))


def has_match(node: SgNode, config: Json) -> bool:
    return node.find(cast(Config, config)) is not None


def match_here(node: SgNode, config: Json) -> SgNode | None:
    """The match, with its captures, if it is this very node."""
    found = node.find(cast(Config, config))
    if found is not None and found == node:
        return found
    return None


def captured(match: SgNode, name: str, many: bool) -> list[SgNode]:
    """The nodes that a variable of a match holds."""
    if many:
        return match.get_multiple_matches(name)
    one = match.get_match(name)
    return [] if one is None else [one]


@cache
def _empty_tree(grammar: str) -> SgNode:
    return parse("", grammar)


def complaint(config: Json, grammar: str) -> str | None:
    """Why ast-grep refuses this rule, if it does."""
    try:
        _empty_tree(grammar).find(cast(Config, config))
    except Exception as error:  # ast-grep-py raises plain Exception for a malformed rule.
        causes = str(error).partition("\n\nStack backtrace")[0].rpartition("Caused by:")[2]
        deepest_cause = re.split(r"(?m)^\s+\d+: ", causes)[-1]
        return " ".join(deepest_cause.split())
    return None


def transform(text: str, operation: str, arguments: Json) -> str:
    """The result of one of ast-grep's text transforms.

    Inside a rule ast-grep also dedents the result, string literals included, so each runs on its own.
    """
    found = parse("x" + text, _ANY_GRAMMAR).find(cast(Config, _transform_config(operation, arguments)))
    assert found is not None
    return found.get_transformed("OUT") or ""


def transform_complaint(operation: str, arguments: Json) -> str | None:
    """Why ast-grep refuses a text transform, if it does."""
    return complaint(_transform_config(operation, arguments), _ANY_GRAMMAR)


def _transform_config(operation: str, arguments: Json) -> Json:
    # A root node leaves out leading white space, so the text comes behind a marker that is cut off.
    return {
        "rule": {"pattern": "$MARKED"},
        "transform": {
            "IN": {"substring": {"source": "$MARKED", "startChar": 1}},
            "OUT": {operation: {**arguments, "source": "$IN"}},
        },
    }
