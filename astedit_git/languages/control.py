"""The words whose meaning comes from the code around them, such as `await`, `return`, `break` and `this`.

Each has an *owner*: the function that `return` leaves, the loop that `break` ends. A language lists its words with the
kinds that can own each, and adds what a list cannot say by overriding a method of `Control`.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..syntax.node import Direction, Node
from ..syntax.tree import Tree
from ..text.edits import Span


class Keyword(NamedTuple):
    """One word that has an owner."""

    word: str
    owner_kinds: Sequence[str]
    #: It cannot reach an owner beyond one of these, as `break` cannot leave a function.
    barrier_kinds: Sequence[str] = ()
    #: It is an error without an owner.
    needs_owner: bool = True
    #: The kind of its token, where the grammar takes it for a name.
    kind: str = ""


def jumps(loops: Sequence[str], switches: Sequence[str], functions: Sequence[str]) -> list[Keyword]:
    """`return`, `break` and `continue`, as C and its relatives have them."""
    return [
        Keyword("return", functions),
        Keyword("break", (*loops, *switches), functions),
        Keyword("continue", loops, functions),
    ]


class Control:
    """A language's words that have an owner. Each method takes the token of one."""

    def __init__(self, keywords: Sequence[Keyword], label_kinds: Sequence[str] = ()) -> None:
        """`label_kinds` are those of the label after a `break`, and at the start of the statement that it names."""
        self._keywords = {keyword.word: keyword for keyword in keywords}
        self._label_kinds = label_kinds
        self._spellings = "|".join(
            rf"\b{word}\b" if word.isidentifier() else re.escape(word) for word in self._keywords
        )

    def has_a_word(self, text: str) -> bool:
        """Whether a text spells any of the words, be it in code or not."""
        return re.search(self._spellings, text) is not None

    def tokens_in(self, tree: Tree, span: Span) -> Iterator[Node]:
        for found in re.compile(self._spellings).finditer(tree.text, *span):
            token = tree.locate(*found.span())
            if token.span == found.span() and not token.is_quoted and self.is_keyword(token):
                yield token

    def is_keyword(self, token: Node) -> bool:
        """Whether a token that is spelt like one of the words is that word, and not, say, the name of a member."""
        keyword = self._keywords[token.text]
        return token.kind == (keyword.kind or keyword.word)

    def is_a_value(self, word: str) -> bool:
        """Whether a word stands for something that can be passed around, as `this` does."""
        return not self._keywords[word].needs_owner

    def stops(self, token: Node) -> Iterator[Node]:
        """The owners and barriers around a word, innermost first. The first one decides what it means."""
        keyword = self._keywords[token.text]
        child = token
        while (parent := child.parent) is not None:
            if (self.can_own(parent, token) or parent.kind in keyword.barrier_kinds) and self.governs(parent, child):
                yield parent
            child = parent

    def can_own(self, node: Node, token: Node) -> bool:
        label = token.sibling(Direction.FORWARD)
        if label is None or label.kind not in self._label_kinds or token.text not in ("break", "continue"):
            return node.kind in self._keywords[token.text].owner_kinds
        first = node.children[0]
        return first.kind in self._label_kinds and first.text == label.text

    def governs(self, owner: Node, child: Node) -> bool:
        """Whether an owner has a say in this child. A function has none in its decorators, for example."""
        return True

    def owner_of(self, token: Node) -> Node | None:
        nearest = next(self.stops(token), None)
        return nearest if nearest is not None and self.can_own(nearest, token) else None

    def lack(self, token: Node, path: str) -> str:
        """Where a word would have to stand in order to be legal, as in "an async function". Empty if it is legal."""
        keyword = self._keywords[token.text]
        if not keyword.needs_owner or self.owner_of(token):
            return ""
        return "its loop" if token.text in ("break", "continue") else "a function"


def has_word(node: Node, word: str) -> bool:
    """Whether a function has a word such as `async` in its head, alone or among its modifiers."""
    head = (child for child in node.children[:-1] if not child.is_a.name)
    return any(child.text == word or any(inner.kind == word for inner in child.children) for child in head)
