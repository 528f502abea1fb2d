"""A pattern as ast-grep parses it: its variables, its tree and its fixed tokens."""

import re
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from . import engine
from .engine import Json, SgNode
from .grammar import Grammar, Roles

#: Its groups are the dollar signs and the name. Both are empty for a bare `$$$`.
VARIABLE = re.compile(r"(\$\$\$|\$\$?)([A-Z_][A-Z0-9_]*)|\$\$\$")
MAX_DEPTH = 200


class Pattern(NamedTuple):
    """Code with variables, and how strictly it is compared."""

    source: str
    #: The kind of the node in the source that is the pattern, if the rest is only its context.
    selector: str | None = None
    strictness: str = "smart"

    @classmethod
    def of(cls, value: str | Json) -> "Pattern":
        """The pattern that a rule's `pattern` key holds."""
        if isinstance(value, str):
            return cls(value)
        return cls(value["context"], value.get("selector"), value.get("strictness") or "smart")

    def rule(self) -> Json:
        """The rule that matches this pattern."""
        pattern = {"context": self.source, "strictness": self.strictness}
        if self.selector:
            pattern["selector"] = self.selector
        return {"pattern": pattern}


class Token(NamedTuple):
    """A leaf of a pattern that is no variable."""

    text: str
    kind: str
    is_a: Roles
    is_named: bool
    #: ast-grep passes over punctuation and keywords that follow `$$$`.
    is_optional: bool
    #: The previous token is its neighbour under one parent.
    follows_sibling: bool
    #: No variable stands between the previous token and this one.
    follows_token: bool
    #: It is called, with at least one argument.
    takes_argument: bool


def variables(source: str) -> dict[str, bool]:
    """Each name that a pattern captures, and whether it takes many nodes."""
    return {name: signs == "$$$" for signs, name in VARIABLE.findall(source) if name and not name.startswith("_")}


def respelt(source: str, grammar: Grammar) -> str:
    """A pattern's source as ast-grep hands it to the parser: `f($A)` is `f(µA)` where `$` cannot start a name."""
    return re.sub(r"\$+(?=[A-Z_])|(?<!\$)\$\$\$(?!\$)", lambda signs: grammar.sigil * len(signs[0]), source)


def is_variable(text: str, grammar: Grammar) -> bool:
    """Whether a respelt text is one variable."""
    return _respelt_variable(grammar.sigil).fullmatch(text) is not None


def is_list_variable(text: str, grammar: Grammar) -> bool:
    """Whether a respelt text is one `$$$` variable."""
    return text.startswith(grammar.sigil * 3) and is_variable(text, grammar)


@cache
def _respelt_variable(sigil: str) -> re.Pattern[str]:
    sign = re.escape(sigil)
    return re.compile(f"{sign}{{3}}[A-Z0-9_]*|{sign}{{1,2}}[A-Z_][A-Z0-9_]*")


@cache
def top_node(pattern: Pattern, grammar: Grammar) -> SgNode:
    """The node of the pattern's own tree that ast-grep compares with code."""
    node = engine.parse(respelt(pattern.source, grammar), grammar.name)
    if pattern.selector:
        return node.find(kind=pattern.selector) or node
    while child := _only_child(node):
        node = child
    return node


def _only_child(node: SgNode) -> SgNode | None:
    """A node's one child. A `;` that the parser made up after it does not count."""
    match node.children():
        case [child]:
            return child
        case [child, made_up] if not made_up.text():
            return child
    return None


@cache
def tokens(pattern: Pattern, grammar: Grammar) -> tuple[Token, ...]:
    reader = _TokenReader(grammar)
    reader.read([top_node(pattern, grammar)])
    return tuple(reader.tokens)


class _TokenReader:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._follows_token = False
        self.tokens: list[Token] = []

    def read(self, siblings: list[SgNode]) -> None:
        follows_list = follows_sibling = False
        for node, following in zip_longest(siblings, siblings[1:]):
            text = node.text()
            if is_variable(text, self._grammar):
                follows_list = is_list_variable(text, self._grammar)
                follows_sibling = self._follows_token = False
            elif not node.is_leaf():
                self.read(node.children())
                follows_list = follows_sibling = False
            elif text:
                follows_list = follows_list and not node.is_named()
                token = Token(
                    text=text,
                    kind=node.kind(),
                    is_a=self._grammar.roles(node.kind()),
                    is_named=node.is_named(),
                    is_optional=follows_list,
                    follows_sibling=follows_sibling,
                    follows_token=self._follows_token,
                    takes_argument=self._has_an_argument(following),
                )
                self.tokens.append(token)
                follows_sibling = self._follows_token = True

    def _has_an_argument(self, node: SgNode | None) -> bool:
        if node is None or not self._grammar.roles(node.kind()).arguments:
            return False
        return not all(is_list_variable(argument.text(), self._grammar) for argument in node.named_children())


def always_captures(pattern: Pattern, name: str, grammar: Grammar) -> bool:
    """Whether `$name` is a node of the pattern, and not, say, a part of a string."""
    spelling = f"^{re.escape(grammar.sigil + name)}$"
    return bool(engine.find_all(top_node(pattern, grammar), {"rule": {"regex": spelling}}))


def is_too_deep(pattern: Pattern, grammar: Grammar) -> bool:
    level = [top_node(pattern, grammar)]
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in node.children()]
        if not level:
            return False
    return True


def outline(pattern: Pattern, grammar: Grammar) -> str:
    """The pattern's tree on one line, such as `call[identifier:f argument_list[( $A )]]`."""

    def show(node: SgNode) -> str:
        text = node.text()
        if is_variable(text, grammar):
            return re.sub(f"^{re.escape(grammar.sigil)}{{1,3}}", lambda signs: "$" * len(signs[0]), text)
        if not node.is_leaf():
            children = " ".join(show(child) for child in node.children() if child.text())
            return f"{node.kind()}[{children}]"
        return f"{node.kind()}:{text}" if node.is_named() else text

    return show(top_node(pattern, grammar))
