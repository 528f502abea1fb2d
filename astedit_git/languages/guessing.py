"""Guesses at the node kind that a misspelt one meant. ast-grep-py cannot list a grammar's kinds."""

import difflib
import itertools
import re

from ..syntax import engine

_WORDS = re.findall(
    r"\w+",
    """argument arguments array arrow assignment attribute await binary block body boolean call catch class
    clause comment comparison comprehension conditional declaration declarator decorator definition
    dictionary element else enum except export expression field for from function identifier if import
    integer interface invocation item keyword lambda let lexical list literal macro member method module new
    number object operator pair parameter parameters parenthesized pattern property return specifier
    statement string struct subscript switch template ternary try tuple type unary variable while with""",
)
_ENDINGS = ("expression", "statement", "declaration", "definition", "literal", "operator", "item")


def common_kinds(language: str, near: str) -> list[str]:
    """Kinds of the language that are built from words like those in `near`."""
    words = re.findall(r"[a-z]+", near.lower())[:4]
    spellings = [{word, *difflib.get_close_matches(word, _WORDS, n=2)} for word in words]
    guesses = set()
    for parts in itertools.product(*spellings):
        for stem in filter(None, (parts, parts[:-1], parts[1:])):
            guesses.add("_".join(stem))
            guesses.update("_".join((*stem, ending)) for ending in _ENDINGS)
    return [kind for kind in guesses.difference(_ENDINGS) if not engine.complaint({"rule": {"kind": kind}}, language)]
