"""The few calls to ast-grep-py that need care."""

import re
from functools import cache
from typing import Any, cast

from ast_grep_py import Config, SgNode, SgRoot

Json = dict[str, Any]


def parse(text: str, language: str) -> SgNode:
    return SgRoot(text, language).root()


def span(node: SgNode) -> tuple[int, int]:
    # range() also counts columns, which takes time in proportion to the length of the line.
    edit = node.replace("")
    return edit.start_pos, edit.end_pos


def find_all(node: SgNode, config: Json) -> list[SgNode]:
    return node.find_all(cast(Config, config))


def captured(match: SgNode, name: str, many: bool) -> list[SgNode]:
    return match.get_multiple_matches(name) if many else [one] if (one := match.get_match(name)) else []


def match_here(node: SgNode, config: Json) -> SgNode | None:
    """The match, with its captures, if it is this very node."""
    found = node.find(cast(Config, config))
    return found if found is not None and found == node else None


@cache
def _empty(language: str) -> SgNode:
    return parse("", language)


def complaint(config: Json, language: str) -> str | None:
    """Why ast-grep refuses this rule, if it does."""
    try:
        _empty(language).find(cast(Config, config))
    except Exception as error:  # ast-grep-py raises plain Exception for a malformed rule.
        causes = str(error).partition("\n\nStack backtrace")[0].rpartition("Caused by:")[2]
        return " ".join(re.split(r"(?m)^\s+\d+: ", causes)[-1].split())
    return None


def transform_config(operation: str, arguments: Json) -> Json:
    # A root node leaves out leading white space, so the text comes behind a marker that is cut off.
    return {
        "rule": {"pattern": "$MARKED"},
        "transform": {
            "IN": {"substring": {"source": "$MARKED", "startChar": 1}},
            "OUT": {operation: {**arguments, "source": "$IN"}},
        },
    }


def transform_complaint(operation: str, arguments: Json) -> str | None:
    """Why ast-grep refuses a text transform, if it does."""
    return complaint(transform_config(operation, arguments), "json")


def transform(text: str, operation: str, arguments: Json) -> str:
    """Run one of ast-grep's text transforms.

    Inside a rule ast-grep also dedents the result, string literals included, so each runs on its own.
    """
    found = parse("x" + text, "json").find(cast(Config, transform_config(operation, arguments)))
    assert found is not None
    return found.get_transformed("OUT") or ""


class ParserCrashed(Exception):
    """A parser gave no answer."""
